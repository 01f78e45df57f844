/* Pools the answers that examples and their items give to questions. A tally does not depend on
 * their order, and its size does not depend on their number. */
#pragma once

#include "base/table.h"
#include "guide/rules/feature.h"

#define SUNDER_CATEGORIES 32

typedef enum sunder_manner {
    SUNDER_POLL_CATEGORY, /* how often each comes, and whether one always does */
    SUNDER_POLL_NUMBER,   /* the least, the greatest, and how often it is below, at or above 0 */
    SUNDER_POLL_CONSTANT, /* nothing, unless all answers agree */
} sunder_manner;

/* A number that stands out in the examples, and so may be a constant of the program. */
typedef struct sunder_clue {
    int64_t number;
    sunder_topic topic;
} sunder_clue;

typedef SUNDER_VECTOR(sunder_clue) sunder_clues;

/* All zeros is an empty poll. */
typedef struct sunder_poll {
    sunder_table topics; /* numbers `tallies` */
    SUNDER_VECTOR(struct sunder_tally) tallies;
} sunder_poll;

/* A topic is always asked in the same manner. */
void sunder_poll_add(sunder_poll *poll, sunder_topic topic, sunder_manner manner, int64_t answer);

/* Appends one bag of features, and the clues. Releases the poll. */
void sunder_poll_close(sunder_poll *poll, sunder_features *features, sunder_clues *clues);

/* The category is below SUNDER_CATEGORIES. */
static inline void sunder_ask(sunder_poll *poll, sunder_topic about, const char *question,
                              int64_t category)
{
    sunder_poll_add(poll, sunder_topic_named(about, question), SUNDER_POLL_CATEGORY, category);
}

static inline void sunder_gauge(sunder_poll *poll, sunder_topic about, const char *question,
                                int64_t number)
{
    sunder_poll_add(poll, sunder_topic_named(about, question), SUNDER_POLL_NUMBER, number);
}

static inline void sunder_watch(sunder_poll *poll, sunder_topic about, const char *question,
                                int64_t number)
{
    sunder_poll_add(poll, sunder_topic_named(about, question), SUNDER_POLL_CONSTANT, number);
}

/* The category of a comparison. */
static inline int64_t sunder_ranking(int64_t a, int64_t b)
{
    return 1 + (a > b) - (a < b);
}
