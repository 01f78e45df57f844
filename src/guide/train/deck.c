#include "guide/train/deck.h"

#include <stdlib.h>
#include <string.h>

/* Ties go by number, so that the order is the same with any qsort. */
static int compare_sizes(const void *a, const void *b, void *context)
{
    const sunder_lesson *lessons = context;
    const size_t first = *(const size_t *)a;
    const size_t second = *(const size_t *)b;
    if (lessons[first].size != lessons[second].size)
        return lessons[first].size < lessons[second].size ? -1 : 1;
    return (first > second) - (first < second);
}

sunder_deck sunder_deck_make(const sunder_lessons *lessons, uint32_t piles, uint64_t seed,
                             sunder_arena *arena)
{
    const size_t count = lessons->list.count;
    const sunder_deck deck = {
        .lessons = lessons->list.items,
        .sorted = SUNDER_ARENA_NEW(arena, size_t, count),
        .shuffled = SUNDER_ARENA_NEW(arena, size_t, count),
        .passes = memset(SUNDER_ARENA_NEW(arena, uint64_t, piles), 0, piles * sizeof(uint64_t)),
        .count = count,
        .piles = piles,
        .seed = seed,
    };
    for (size_t i = 0; i < count; i++)
        deck.sorted[i] = i;
    qsort_r(deck.sorted, count, sizeof *deck.sorted, compare_sizes, lessons->list.items);
    return deck;
}

sunder_lesson sunder_deck_draw(const sunder_deck *deck, uint64_t batch, uint32_t pile)
{
    const size_t start = pile * deck->count / deck->piles;
    /* With fewer lessons than piles, piles share them. */
    const size_t size = SUNDER_MAX((pile + 1) * deck->count / deck->piles - start, 1);
    size_t *shuffled = deck->shuffled + start;
    const uint64_t pass = batch / size + 1;
    if (pass != deck->passes[pile]) {
        deck->passes[pile] = pass;
        sunder_random random = sunder_random_stream(deck->seed + pile, ~pass);
        for (size_t i = 0; i < size; i++) {
            const size_t other = sunder_random_below(&random, i + 1);
            shuffled[i] = shuffled[other];
            shuffled[other] = deck->sorted[start + i];
        }
    }
    return deck->lessons[shuffled[batch % size]];
}
