#include "guide/steps/brood.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "learn/vectors.h"

enum {
    PROPOSALS_PER_STATE = 8,
    /* The hash table has from this many to twice as many places for each contender. */
    SPARSENESS = 2,
    RANKING_BATCH = 2048,
    RANKING_WORK = 30,
    APPRAISAL_WORK = 500,
};

/* No network that has learned anything comes near this score. */
static const float ABSURD = 1e6F;

typedef struct sunder_child {
    uint64_t key;    /* of its state at first, and then of its niche */
    uint64_t newest; /* the hash of that value */
    float score;
    uint32_t contender;
} child;

size_t sunder_brood_memory(uint32_t width)
{
    const size_t contender = sizeof(sunder_contender) + sizeof(sunder_point) + sizeof(child) +
                             sizeof(uint32_t) * 2 * SPARSENESS;
    return width *
           (sizeof(sunder_prospect) + sizeof(sunder_point) + PROPOSALS_PER_STATE * contender);
}

void sunder_brood_release(sunder_brood *brood)
{
    sunder_slate_discard(&brood->slate);
    free(brood->children.items);
    free(brood->by_key.items);
    free(brood->worst_first.items);
    sunder_arena_release(&brood->scratch);
    *brood = (sunder_brood){0};
}

void sunder_brood_start(sunder_brood *brood, sunder_breeding plan, sunder_generation *generation)
{
    brood->stage = SUNDER_BROOD_PROPOSING;
    brood->generation = generation;
    brood->plan = plan;
    sunder_slate_start(&brood->slate, plan.parents, plan.parent_count,
                       PROPOSALS_PER_STATE * plan.width, plan.divided);
    generation->count = generation->expanded = 0;
    sunder_arena_reset(&generation->arena);
}

static void start_merging(sunder_brood *brood, size_t most)
{
    size_t places = 1;
    while (places < SPARSENESS * most)
        places *= 2;
    SUNDER_RESERVE(&brood->children, most);
    SUNDER_RESERVE(&brood->by_key, places);
    memset(brood->by_key.items, 0, places * sizeof *brood->by_key.items);
    brood->by_key.count = places;
    brood->children.count = brood->merged;
    brood->merged = 0;
}

static sunder_state follow(const sunder_brood *brood, const sunder_contender *contender,
                           const sunder_datum *made)
{
    const sunder_slate *list = &brood->slate;
    return sunder_state_after(&list->parents[contender->parent], &contender->move, made,
                              list->prospects.items[contender->parent].spare);
}

/* Of children with one key, the best stays. */
static void merge(sunder_brood *brood, child added)
{
    const size_t mask = brood->by_key.count - 1;
    child *children = brood->children.items;
    uint32_t *places = brood->by_key.items;
    size_t place = added.key & mask;
    while (places[place] && children[places[place] - 1].key != added.key)
        place = (place + 1) & mask;
    if (!places[place])
        places[place] = ++brood->merged;
    else if (added.score <= children[places[place] - 1].score)
        return;
    children[places[place] - 1] = added;
}

static const float *appraise(const sunder_brood *brood, sunder_studio *studio,
                             const uint32_t *numbers, sunder_datum *made, uint32_t count)
{
    if (studio->options.without_drop)
        return sunder_tape_input(&studio->tape, count, 1)->values;
    sunder_memo_encode(&studio->memo, made, count);
    sunder_tensor *results = sunder_empty_rows(&studio->tape, count, SUNDER_ENCODING_WIDTH);
    sunder_tensor *outlooks = sunder_empty_rows(&studio->tape, count, SUNDER_OUTLOOK_WIDTH);
    const sunder_tensor *arguments = sunder_tape_input(&studio->tape, count, SUNDER_ENCODING_WIDTH);
    uint32_t operators[SUNDER_MEMO_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        const sunder_contender *contender = &brood->slate.contenders.items[numbers[i]];
        sunder_add_row(results, made[i].encoding);
        sunder_add_row(outlooks, brood->slate.prospects.items[contender->parent].outlook);
        operators[i] = studio->operators[contender->move.action]->number;
        for (uint32_t a = 0; a < made[i].action->arity; a++)
            sunder_floats_add(sunder_tensor_row(arguments, i), 1, made[i].arguments[a]->encoding,
                              SUNDER_ENCODING_WIDTH);
    }
    studio->work += (uint64_t)APPRAISAL_WORK * count;
    return sunder_policy_appraise(studio->policy, &studio->tape, results, arguments, outlooks,
                                  operators)
        ->values;
}

static void try_proposals(sunder_brood *brood, sunder_studio *studio)
{
    const sunder_slate *list = &brood->slate;
    sunder_datum *made = SUNDER_ARENA_NEW(&brood->scratch, sunder_datum, SUNDER_MEMO_BATCH);
    uint32_t numbers[SUNDER_MEMO_BATCH];
    uint32_t count = 0;
    for (; brood->done < list->contenders.count && count < SUNDER_MEMO_BATCH &&
           !sunder_studio_rests(studio);
         brood->done++) {
        const sunder_contender *contender = &list->contenders.items[brood->done];
        const sunder_state *parent = &list->parents[contender->parent];
        studio->candidates++;
        if (!sunder_bench_play(&studio->bench, parent, &contender->move, &brood->scratch,
                               &made[count]))
            continue;
        if (made[count].hash == studio->bench.target.hash)
            studio->found = &made[count];
        else if (!sunder_state_holds(parent, made[count].hash))
            numbers[count++] = brood->done;
    }
    const float *appraisals = appraise(brood, studio, numbers, made, count);
    for (uint32_t i = 0; i < count; i++) {
        const sunder_contender *contender = &list->contenders.items[numbers[i]];
        const float score = contender->score + appraisals[i];
        if (fabsf(score) < ABSURD)
            merge(brood,
                  (child){follow(brood, contender, &made[i]).key, made[i].hash, score, numbers[i]});
    }
}

/* The states with one newest value fall into `variety` niches. */
static void thin_children(sunder_brood *brood, sunder_studio *studio)
{
    const size_t end = SUNDER_MIN(brood->done + RANKING_BATCH, brood->children.count);
    for (; brood->done < end; brood->done++, studio->work += RANKING_WORK) {
        child each = brood->children.items[brood->done];
        each.key = each.newest + sunder_scramble(each.key % brood->plan.variety);
        merge(brood, each);
    }
}

static void rank_children(sunder_brood *brood, sunder_studio *studio)
{
    sunder_points *queue = &brood->worst_first;
    const size_t end = SUNDER_MIN(brood->done + RANKING_BATCH, brood->merged);
    for (; brood->done < end; brood->done++, studio->work += RANKING_WORK) {
        const sunder_point point = {sunder_score_key(brood->children.items[brood->done].score),
                                    .index = brood->done};
        if (queue->count < brood->plan.width)
            sunder_queue_push(queue, point);
        else if (point.cost > queue->items[0].cost)
            sunder_queue_replace_top(queue, point);
    }
}

/* Results were not stored, since most are not kept and running a statement again costs little. */
static sunder_litter keep_children(sunder_brood *brood, sunder_studio *studio)
{
    sunder_points *queue = &brood->worst_first;
    sunder_arena *arena = &brood->generation->arena;
    sunder_datum *made =
        SUNDER_ARENA_NEW(arena, sunder_datum, SUNDER_MIN(queue->count, SUNDER_MOST_IN_LITTER));
    uint32_t count = 0;
    for (; queue->count > 0 && count < SUNDER_MOST_IN_LITTER && !sunder_studio_rests(studio);
         count++) {
        const child *kept = &brood->children.items[queue->items[0].index];
        const sunder_contender *contender = &brood->slate.contenders.items[kept->contender];
        sunder_queue_pop(queue);
        sunder_bench_play(&studio->bench, &brood->slate.parents[contender->parent],
                          &contender->move, arena, &made[count]);
        sunder_state *state = &brood->generation->states[queue->count];
        *state = follow(brood, contender, &made[count]);
        state->score = kept->score;
    }
    sunder_memo_encode_into(&studio->memo, made, count, arena);
    return (sunder_litter){brood->generation->states + queue->count, count};
}

static void start_keeping(sunder_brood *brood)
{
    sunder_generation *generation = brood->generation;
    generation->count = (uint32_t)brood->worst_first.count;
    generation->states = SUNDER_ARENA_NEW(&generation->arena, sunder_state, generation->count);
}

/* Goes on to the next stage if this one is through. */
static void move_on(sunder_brood *brood)
{
    const sunder_slate *list = &brood->slate;
    if (brood->stage == SUNDER_BROOD_PROPOSING && sunder_slate_is_complete(list))
        start_merging(brood, list->contenders.count);
    else if (brood->stage == SUNDER_BROOD_TRYING && brood->done == list->contenders.count)
        start_merging(brood, brood->merged);
    else if (brood->stage == SUNDER_BROOD_THINNING && brood->done == brood->children.count)
        SUNDER_RESERVE(&brood->worst_first, brood->plan.width);
    else if (brood->stage == SUNDER_BROOD_RANKING && brood->done == brood->merged)
        start_keeping(brood);
    else if (brood->stage != SUNDER_BROOD_KEEPING || brood->worst_first.count > 0)
        return;
    brood->stage = brood->stage == SUNDER_BROOD_KEEPING ? SUNDER_BROOD_IDLE : brood->stage + 1;
    brood->done = 0;
}

sunder_litter sunder_brood_advance(sunder_brood *brood, sunder_studio *studio)
{
    sunder_litter litter = {0};
    sunder_arena_reset(&brood->scratch);
    if (brood->stage == SUNDER_BROOD_PROPOSING)
        sunder_slate_extend(&brood->slate, studio);
    else if (brood->stage == SUNDER_BROOD_TRYING)
        try_proposals(brood, studio);
    else if (brood->stage == SUNDER_BROOD_THINNING)
        thin_children(brood, studio);
    else if (brood->stage == SUNDER_BROOD_RANKING)
        rank_children(brood, studio);
    else
        litter = keep_children(brood, studio);
    move_on(brood);
    return litter;
}
