#include "guide/steps/brood.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "guide/steps/tune.h"
#include "learn/vectors.h"

enum {
    /* The hash table has from this many to twice as many places for each proposal. */
    SPARSENESS = 2,
    RANKING_BATCH = 2048,
    RANKING_WORK = 30,
    APPRAISAL_WORK = 500,
};
#define PROPOSALS_PER_STATE ((uint32_t)TUNE("C", 4))

typedef struct sunder_child {
    uint64_t key;
    float score;       /* of all the ways to it together */
    float best;        /* of the best way */
    uint32_t proposal; /* which is that */
} child;

size_t sunder_brood_memory(uint32_t width)
{
    const size_t proposal = sizeof(sunder_proposal) + sizeof(sunder_point) + sizeof(child) +
                            sizeof(uint32_t) * 2 * SPARSENESS;
    return width *
           (sizeof(sunder_prospect) + sizeof(sunder_point) + PROPOSALS_PER_STATE * proposal);
}

void sunder_brood_release(sunder_brood *brood)
{
    sunder_shortlist_discard(&brood->shortlist);
    free(brood->children.items);
    free(brood->by_key.items);
    free(brood->worst_first.items);
    sunder_arena_release(&brood->scratch);
    *brood = (sunder_brood){0};
}

void sunder_brood_start(sunder_brood *brood, const sunder_state *parents, uint32_t count,
                        uint32_t width, bool divided, sunder_generation *generation)
{
    brood->stage = SUNDER_BROOD_PROPOSING;
    brood->generation = generation;
    brood->parent_count = count;
    brood->width = width;
    sunder_shortlist_start(&brood->shortlist, parents, count, PROPOSALS_PER_STATE * width, divided);
    generation->count = generation->expanded = 0;
    sunder_arena_reset(&generation->arena);
}

static void start_trying(sunder_brood *brood)
{
    const size_t proposals = brood->shortlist.proposals.count;
    size_t places = 1;
    while (places < SPARSENESS * proposals)
        places *= 2;
    SUNDER_RESERVE(&brood->by_key, places);
    memset(brood->by_key.items, 0, places * sizeof *brood->by_key.items);
    brood->by_key.count = places;
    SUNDER_RESERVE(&brood->children, proposals);
    brood->children.count = 0;
    brood->done = 0;
    brood->stage = SUNDER_BROOD_TRYING;
}

static sunder_state follow(const sunder_brood *brood, const sunder_proposal *proposal,
                           const sunder_datum *made)
{
    const sunder_shortlist *list = &brood->shortlist;
    return sunder_state_after(&list->parents[proposal->parent], &proposal->move, made,
                              list->prospects.items[proposal->parent].spare);
}

/* A state is as likely as all the ways to it together. */
static void add_child(sunder_brood *brood, child added)
{
    const size_t mask = brood->by_key.count - 1;
    uint32_t *places = brood->by_key.items;
    size_t place = added.key & mask;
    while (places[place] && brood->children.items[places[place] - 1].key != added.key)
        place = (place + 1) & mask;
    if (!places[place]) {
        brood->children.items[brood->children.count++] = added;
        places[place] = (uint32_t)brood->children.count;
        return;
    }
    child *twin = &brood->children.items[places[place] - 1];
    const float sum =
        fmaxf(twin->score, added.score) + log1pf(expf(-fabsf(twin->score - added.score)));
    if (added.best > twin->best)
        *twin = added;
    twin->score = sum;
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
        const sunder_proposal *proposal = &brood->shortlist.proposals.items[numbers[i]];
        sunder_add_row(results, made[i].encoding);
        sunder_add_row(outlooks, brood->shortlist.prospects.items[proposal->parent].outlook);
        operators[i] = studio->operators[proposal->move.action]->number;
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
    const sunder_shortlist *list = &brood->shortlist;
    sunder_datum *made = SUNDER_ARENA_NEW(&brood->scratch, sunder_datum, SUNDER_MEMO_BATCH);
    uint32_t numbers[SUNDER_MEMO_BATCH];
    uint32_t count = 0;
    for (; brood->done < list->proposals.count && count < SUNDER_MEMO_BATCH &&
           !sunder_studio_rests(studio);
         brood->done++) {
        const sunder_proposal *proposal = &list->proposals.items[brood->done];
        const sunder_state *parent = &list->parents[proposal->parent];
        studio->candidates++;
        if (!sunder_bench_play(&studio->bench, parent, &proposal->move, &brood->scratch,
                               &made[count]))
            continue;
        if (made[count].hash == studio->bench.target.hash)
            studio->found = &made[count];
        else if (!sunder_state_holds(parent, made[count].hash))
            numbers[count++] = brood->done;
    }
    const float *appraisals = appraise(brood, studio, numbers, made, count);
    for (uint32_t i = 0; i < count; i++) {
        const sunder_proposal *proposal = &list->proposals.items[numbers[i]];
        const float score = proposal->score + (float)TUNE("A", 1) * appraisals[i];
        if (fabsf(score) < 1e6F)
            add_child(brood,
                      (child){follow(brood, proposal, &made[i]).key, score, score, numbers[i]});
    }
}

static void rank_children(sunder_brood *brood, sunder_studio *studio)
{
    sunder_points *queue = &brood->worst_first;
    const size_t end = SUNDER_MIN(brood->done + RANKING_BATCH, brood->children.count);
    for (; brood->done < end; brood->done++, studio->work += RANKING_WORK) {
        const sunder_point point = {sunder_score_key(brood->children.items[brood->done].score),
                                    .index = brood->done};
        if (queue->count < brood->width)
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
        const sunder_proposal *proposal = &brood->shortlist.proposals.items[kept->proposal];
        sunder_queue_pop(queue);
        sunder_bench_play(&studio->bench, &brood->shortlist.parents[proposal->parent],
                          &proposal->move, arena, &made[count]);
        sunder_state *state = &brood->generation->states[queue->count];
        *state = follow(brood, proposal, &made[count]);
        state->score = kept->score;
    }
    sunder_memo_encode_into(&studio->memo, made, count, arena);
    return (sunder_litter){brood->generation->states + queue->count, count};
}

static void start_ranking(sunder_brood *brood)
{
    SUNDER_RESERVE(&brood->worst_first, brood->width);
    brood->worst_first.count = 0;
    brood->done = 0;
    brood->stage = SUNDER_BROOD_RANKING;
}

static void start_keeping(sunder_brood *brood)
{
    sunder_generation *generation = brood->generation;
    generation->count = (uint32_t)brood->worst_first.count;
    generation->states = SUNDER_ARENA_NEW(&generation->arena, sunder_state, generation->count);
    brood->stage = SUNDER_BROOD_KEEPING;
}

sunder_litter sunder_brood_advance(sunder_brood *brood, sunder_studio *studio)
{
    sunder_litter litter = {0};
    sunder_arena_reset(&brood->scratch);
    if (brood->stage == SUNDER_BROOD_PROPOSING) {
        sunder_shortlist_extend(&brood->shortlist, studio, brood->parent_count);
        if (brood->shortlist.prospects.count == brood->parent_count)
            start_trying(brood);
    } else if (brood->stage == SUNDER_BROOD_TRYING) {
        try_proposals(brood, studio);
        if (brood->done == brood->shortlist.proposals.count)
            start_ranking(brood);
    } else if (brood->stage == SUNDER_BROOD_RANKING) {
        rank_children(brood, studio);
        if (brood->done == brood->children.count)
            start_keeping(brood);
    } else {
        litter = keep_children(brood, studio);
        if (brood->worst_first.count == 0)
            brood->stage = SUNDER_BROOD_IDLE;
    }
    return litter;
}
