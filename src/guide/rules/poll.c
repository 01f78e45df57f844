#include "guide/rules/poll.h"

#include <assert.h>
#include <stdlib.h>

enum {
    HALF_WEIGHT = SUNDER_FULL_WEIGHT / 2
};

typedef struct sunder_tally {
    sunder_topic topic;
    sunder_manner manner;
    int64_t least;
    int64_t greatest;
    size_t total;
    uint32_t counts[SUNDER_CATEGORIES];
} tally;

void sunder_poll_add(sunder_poll *poll, sunder_topic topic, sunder_manner manner, int64_t answer)
{
    const uint32_t number = sunder_table_intern(&poll->topics, &topic, sizeof topic);
    if (number == poll->tallies.count)
        SUNDER_PUSH(&poll->tallies, (tally){topic, manner, .least = answer, .greatest = answer});
    tally *answers = &poll->tallies.items[number];
    const int64_t category = manner == SUNDER_POLL_CATEGORY ? answer : sunder_ranking(answer, 0);
    assert(category >= 0 && category < SUNDER_CATEGORIES);
    answers->least = SUNDER_MIN(answers->least, answer);
    answers->greatest = SUNDER_MAX(answers->greatest, answer);
    answers->total++;
    answers->counts[category]++;
}

static void report_number(const tally *answers, sunder_topic topic, int64_t number, uint8_t weight,
                          sunder_features *features, sunder_clues *clues)
{
    if (answers->manner == SUNDER_POLL_CATEGORY) {
        sunder_features_add(features, sunder_topic_with(topic, (uint64_t)number), weight);
        return;
    }
    sunder_features_add(features, sunder_topic_with(topic, sunder_rough(number)), weight);
    SUNDER_PUSH(clues, (sunder_clue){number, topic});
}

static void report_agreement(const tally *answers, sunder_features *features, sunder_clues *clues)
{
    /* One answer cannot help agreeing with itself, and few may agree by chance. */
    if (answers->total == 1 && answers->manner == SUNDER_POLL_CONSTANT && answers->least != 0)
        return;
    const uint8_t weight = (uint8_t)(SUNDER_FULL_WEIGHT * answers->total / (answers->total + 1));
    const sunder_topic always = sunder_topic_named(answers->topic, "always");
    report_number(answers, always, answers->least, weight, features, clues);
    if (answers->manner != SUNDER_POLL_CATEGORY && answers->total > 1 && answers->least != 0)
        sunder_features_add(features, always, weight);
}

static void report_spread(const tally *answers, sunder_features *features, sunder_clues *clues)
{
    for (uint32_t i = 0; i < SUNDER_CATEGORIES; i++)
        if (answers->counts[i])
            sunder_features_add(features, sunder_topic_with(answers->topic, i),
                                (uint8_t)(32 + (size_t)160 * answers->counts[i] / answers->total));
    if (answers->manner == SUNDER_POLL_CATEGORY && answers->greatest == 1)
        return;
    report_number(answers, sunder_topic_named(answers->topic, "least"), answers->least, HALF_WEIGHT,
                  features, clues);
    report_number(answers, sunder_topic_named(answers->topic, "greatest"), answers->greatest,
                  HALF_WEIGHT, features, clues);
}

static int compare_topics(const void *left, const void *right)
{
    const tally *a = *(const tally *const *)left;
    const tally *b = *(const tally *const *)right;
    return (a->topic > b->topic) - (a->topic < b->topic);
}

/* In order of topic, since a sum of floats depends on the order of its terms. */
void sunder_poll_close(sunder_poll *poll, sunder_features *features, sunder_clues *clues)
{
    const tally **telling = SUNDER_NEW(const tally *, poll->tallies.count);
    size_t count = 0;
    for (size_t i = 0; i < poll->tallies.count; i++) {
        const tally *answers = &poll->tallies.items[i];
        if (answers->manner != SUNDER_POLL_CONSTANT || answers->least == answers->greatest)
            telling[count++] = answers;
    }
    qsort(telling, count, sizeof *telling, compare_topics);
    for (size_t i = 0; i < count; i++)
        (telling[i]->least == telling[i]->greatest ? report_agreement
                                                   : report_spread)(telling[i], features, clues);
    sunder_features_end_bag(features, sunder_topic_named(0, "task"));
    free(telling);
    free(poll->tallies.items);
    sunder_table_release(&poll->topics);
}
