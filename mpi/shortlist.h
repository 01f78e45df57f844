/* The best few distinct programs, whatever the order in which they come. */
#pragma once

#include "grammar/grammar.h"

/* As in sunder_find. More examples passed is better, then fewer gaps, a lower order, a lower cost.
 */
typedef struct sunder_merit {
    uint64_t passed;
    sunder_cost order;
    sunder_cost cost;
    uint32_t gaps;
    bool solution;
} sunder_merit;

typedef struct sunder_entry {
    sunder_merit merit;
    char *program; /* its text settles ties */
    int rank;      /* that found it first */
} sunder_entry;

/* Zero all but `wanted` for an empty one. */
typedef struct sunder_shortlist {
    uint32_t wanted;                     /* as in --solutions: 0 is content with any one */
    SUNDER_VECTOR(sunder_entry) entries; /* best first */
} sunder_shortlist;

/* Copies the program, and returns true, if it is new and good enough. */
bool sunder_shortlist_offer(sunder_shortlist *list, sunder_merit merit, const char *program,
                            int rank);

/* Whether the first entry of `list` is better than that of `other`. Neither is empty. */
bool sunder_shortlist_leads(const sunder_shortlist *list, const sunder_shortlist *other);

/* The highest order that is still worth looking for: infinite while the list has room, and
 * negative once it wants nothing more. */
sunder_cost sunder_shortlist_bound(const sunder_shortlist *list);

/* Leaves it empty. */
void sunder_shortlist_release(sunder_shortlist *list);
