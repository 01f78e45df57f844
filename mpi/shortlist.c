#include "mpi/shortlist.h"

#include <stdlib.h>
#include <string.h>

/* Negative if the newcomer is the better. */
static int compare(sunder_merit merit, const char *program, const sunder_entry *entry)
{
    if (merit.passed != entry->merit.passed)
        return merit.passed > entry->merit.passed ? -1 : 1;
    if (merit.gaps != entry->merit.gaps)
        return merit.gaps < entry->merit.gaps ? -1 : 1;
    if (merit.order != entry->merit.order)
        return merit.order < entry->merit.order ? -1 : 1;
    if (merit.cost != entry->merit.cost)
        return merit.cost < entry->merit.cost ? -1 : 1;
    return strcmp(program, entry->program);
}

/* Returns false if the program is there already. */
static bool find_place(const sunder_shortlist *list, sunder_merit merit, const char *program,
                       size_t *place)
{
    *place = 0;
    for (size_t end = list->entries.count; *place < end;) {
        const size_t middle = (*place + end) / 2;
        const int sign = compare(merit, program, &list->entries.items[middle]);
        if (sign == 0)
            return false;
        if (sign < 0)
            end = middle;
        else
            *place = middle + 1;
    }
    return true;
}

static size_t capacity(const sunder_shortlist *list)
{
    return SUNDER_MAX(list->wanted, 1);
}

bool sunder_shortlist_offer(sunder_shortlist *list, sunder_merit merit, const char *program,
                            int rank)
{
    size_t place = 0;
    if (!find_place(list, merit, program, &place) || place == capacity(list))
        return false;
    if (list->entries.count == capacity(list))
        free(list->entries.items[--list->entries.count].program);
    SUNDER_RESERVE(&list->entries, list->entries.count + 1);
    sunder_entry *entry = &list->entries.items[place];
    memmove(entry + 1, entry, (list->entries.count++ - place) * sizeof *entry);
    *entry = (sunder_entry){merit, sunder_copy_string(program), rank};
    return true;
}

bool sunder_shortlist_leads(const sunder_shortlist *list, const sunder_shortlist *other)
{
    const sunder_entry *first = &list->entries.items[0];
    return compare(first->merit, first->program, &other->entries.items[0]) < 0;
}

sunder_cost sunder_shortlist_bound(const sunder_shortlist *list)
{
    if (list->entries.count < capacity(list))
        return SUNDER_COST_INFINITE;
    return list->wanted ? list->entries.items[list->wanted - 1].merit.order : -1;
}

void sunder_shortlist_release(sunder_shortlist *list)
{
    for (size_t i = 0; i < list->entries.count; i++)
        free(list->entries.items[i].program);
    free(list->entries.items);
    *list = (sunder_shortlist){0};
}
