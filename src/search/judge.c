#include "search/judge.h"

#include <stdlib.h>

#include "constraint/rider.h"
#include "lang/interpret.h"
#include "search/bucket/levels.h"

enum {
    BASE_STEPS = 256,
    STEPS_PER_ITEM = 32,
    /* A step may fill a word, and several results are held at once. So a huge example gets fewer
     * steps where memory is short. */
    BYTES_PER_STEP = 64,
    FEWEST_STEPS_PER_ITEM = 4,
    HARMLESS_STEPS = 1 << 18,
    /* A sketch gets as many steps again for each so many nodes. */
    SKETCH_NODES = 8,
    /* Each pass has 2^this times the steps of the one before. */
    PASS_SHIFT = 6,
    /* Trying a candidate on an example above this size costs more than any selectivity saves. */
    MODEST_SIZE = 256,
    /* Few candidates give an output of this size by chance. */
    TELLING_SIZE = 4,
    /* What scoring failed candidates may take: so many evaluations, and one in so many of all. */
    FREE_SCORINGS = 2000,
    SCORING_RATIO = 16,
    /* Building a term, or starting an evaluation, counts as so many steps of work. */
    OVERHEAD = 16,
};

/* Examples with lower keys reject more candidates for less. */
typedef struct ranking {
    size_t keys[5];
    uint32_t example;
} ranking;

static int compare_rankings(const void *left, const void *right)
{
    const ranking *a = left;
    const ranking *b = right;
    for (size_t i = 0; i < SUNDER_LENGTH(a->keys); i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] < b->keys[i] ? -1 : 1;
    return a->example < b->example ? -1 : 1;
}

/* A great many wrong programs give these. */
static bool is_commonplace(const sunder_type *type, sunder_value value)
{
    if (!sunder_type_is_scalar(type))
        return sunder_value_size(type, value) == 1;
    return value.integer == 0 || value.integer == 1;
}

/* For each example, how many have its output. Release with free. */
static uint32_t *count_sharers(const sunder_examples *examples)
{
    const sunder_type *type = sunder_type_result(examples->type);
    uint32_t *outputs = SUNDER_NEW(uint32_t, examples->count);
    uint32_t *uses = SUNDER_NEW(uint32_t, examples->count);
    sunder_table distinct = {0};
    for (uint32_t i = 0; i < examples->count; i++) {
        uint64_t hash = sunder_value_hash(type, examples->items[i].output, 0);
        outputs[i] = sunder_table_intern(&distinct, &hash, sizeof hash);
        uses[outputs[i]]++;
    }
    for (uint32_t i = 0; i < examples->count; i++)
        outputs[i] = uses[outputs[i]];
    sunder_table_release(&distinct);
    free(uses);
    return outputs;
}

static void order_examples(const sunder_examples *examples, uint32_t *order)
{
    const sunder_type *type = sunder_type_result(examples->type);
    uint32_t *sharers = count_sharers(examples);
    ranking *rankings = SUNDER_NEW(ranking, examples->count);
    for (uint32_t i = 0; i < examples->count; i++) {
        sunder_value output = examples->items[i].output;
        size_t size = sunder_example_size(examples, i);
        size_t shortfall = TELLING_SIZE - SUNDER_MIN(sunder_value_size(type, output), TELLING_SIZE);
        rankings[i] = (ranking){
            {size / MODEST_SIZE, is_commonplace(type, output), sharers[i], shortfall, size}, i};
    }
    qsort(rankings, examples->count, sizeof *rankings, compare_rankings);
    for (uint32_t i = 0; i < examples->count; i++)
        order[i] = rankings[i].example;
    free(rankings);
    free(sharers);
}

void sunder_judge_init(sunder_judge *judge, const sunder_problem *problem)
{
    const sunder_examples *examples = &problem->examples;
    *judge = (sunder_judge){
        .problem = problem,
        .filters =
            problem->settings.method != SUNDER_HEAP && sunder_grammar_has_checks(problem->grammar),
        .order = SUNDER_NEW(uint32_t, examples->count),
        .steps = SUNDER_NEW(int64_t, examples->count + examples->open_count),
    };
    if (examples->count > 0)
        order_examples(examples, judge->order);
    sunder_judge_start_pass(judge, 0);
}

static int64_t steps_for_items(size_t size, size_t memory)
{
    const size_t affordable = SUNDER_MAX(memory / BYTES_PER_STEP, HARMLESS_STEPS);
    const size_t steps = SUNDER_MIN(STEPS_PER_ITEM * size, affordable);
    return (int64_t)SUNDER_MAX(steps, FEWEST_STEPS_PER_ITEM * size);
}

void sunder_judge_start_pass(sunder_judge *judge, uint32_t pass)
{
    const sunder_problem *problem = judge->problem;
    const sunder_examples *examples = &problem->examples;
    const int64_t times = 1 + problem->settings.sketch_size / SKETCH_NODES;
    judge->starved = judge->may_get_more = false;
    for (uint32_t i = 0; i < examples->count + examples->open_count; i++) {
        int64_t for_items =
            steps_for_items(sunder_example_size(examples, i), problem->settings.memory);
        int64_t first = SUNDER_MIN(times * (BASE_STEPS + for_items), SUNDER_STEP_LIMIT);
        int64_t scaled = SUNDER_MIN(first << (PASS_SHIFT * SUNDER_MIN(pass, 4)), SUNDER_STEP_LIMIT);
        judge->may_get_more |= !problem->settings.max_steps && scaled < SUNDER_STEP_LIMIT;
        judge->steps[i] = problem->settings.max_steps ? problem->settings.max_steps : scaled;
    }
}

void sunder_judge_release(sunder_judge *judge)
{
    sunder_filter_free(judge->filter[0]);
    sunder_filter_free(judge->filter[1]);
    free(judge->order);
    free(judge->steps);
    free(judge->draft.derivation.items);
    sunder_arena_release(&judge->draft.arena);
    sunder_table_release(&judge->behaviours);
    sunder_arena_release(&judge->terms);
    sunder_arena_release(&judge->values);
}

/* The output lasts until the next call. */
static bool run(sunder_judge *judge, const sunder_term *program, uint32_t example,
                sunder_value *output)
{
    const int64_t steps = judge->steps[example];
    sunder_arena_reset(&judge->values);
    sunder_machine machine = {.arena = &judge->values, .steps = steps};
    const bool defined =
        sunder_evaluate(&machine, program, judge->problem->examples.items[example].inputs, output);
    judge->evaluations++;
    judge->starved |= machine.steps < 0;
    judge->work += OVERHEAD + (uint64_t)(steps - SUNDER_MAX(machine.steps, 0));
    return defined;
}

/* Whether the program fits the example at `rank` in the order. */
static bool passes(sunder_judge *judge, const sunder_term *program, uint32_t rank)
{
    const sunder_examples *examples = &judge->problem->examples;
    const uint32_t example = judge->order[rank];
    sunder_value output;
    return run(judge, program, example, &output) &&
           sunder_value_equal(sunder_type_result(examples->type), output,
                              examples->items[example].output);
}

static bool deserves_scoring(const sunder_judge *judge, uint32_t failed_rank)
{
    return failed_rank > 0 ||
           judge->scoring_evaluations <= FREE_SCORINGS + judge->evaluations / SCORING_RATIO;
}

/* How many examples a program passes that first failed at `failed_rank`. Gives up, with too low
 * a count, once the program cannot be the best so far. */
static uint32_t score(sunder_judge *judge, const sunder_term *program, uint32_t failed_rank)
{
    uint32_t count = judge->problem->examples.count;
    uint32_t passed = failed_rank;
    for (uint32_t rank = failed_rank + 1;
         rank < count && passed + (count - rank) > judge->best_passed; rank++) {
        passed += passes(judge, program, rank);
        judge->scoring_evaluations++;
    }
    return passed;
}

static void tell(sunder_judge *judge, const sunder_find *find)
{
    judge->best_passed = find->passed;
    judge->told_any = true;
    if (judge->problem->listener && !judge->problem->listener(judge->problem->context, find))
        judge->paused = true;
}

/* Counts its gaps. Returns whether no earlier draft did the same on the open examples. */
static bool try_open_examples(sunder_judge *judge, sunder_find *find)
{
    const sunder_examples *examples = &judge->problem->examples;
    uint64_t behaviour = 0;
    for (uint32_t i = 0; i < examples->open_count; i++) {
        sunder_value output;
        if (run(judge, find->program, examples->count + i, &output))
            behaviour += sunder_value_hash(sunder_type_result(examples->type), output, i);
        else
            find->gaps++;
    }
    const uint32_t known = judge->behaviours.count;
    return sunder_table_intern(&judge->behaviours, &behaviour, sizeof behaviour) == known;
}

static bool improves_on(const sunder_find *find, const sunder_find *best)
{
    if (!best->program)
        return true;
    if (find->gaps != best->gaps)
        return find->gaps < best->gaps;
    return find->order != best->order ? find->order < best->order : find->cost < best->cost;
}

static void consider_draft(sunder_judge *judge, sunder_find *find)
{
    sunder_best_draft *draft = &judge->draft;
    const bool novel = try_open_examples(judge, find);
    const bool better = improves_on(find, &draft->find);
    if (better) {
        sunder_arena_reset(&draft->arena);
        draft->find = *find;
        draft->find.program = sunder_term_copy(&draft->arena, find->program);
        draft->find.derivation = NULL;
        draft->derivation.count = 0;
        if (find->derivation)
            sunder_derivation_append(
                &draft->derivation, find->derivation,
                sunder_derivation_length(judge->problem->grammar, find->derivation));
    }
    if (better || novel)
        tell(judge, find);
}

static bool is_ruled_out(sunder_judge *judge, const sunder_grammar *grammar,
                         const uint32_t *derivation)
{
    sunder_filter **filter = &judge->filter[grammar != judge->problem->grammar];
    if (!*filter)
        *filter = sunder_filter_new(grammar);
    const bool ruled_out = !sunder_filter_admits(*filter, derivation);
    judge->ruled_out += ruled_out;
    judge->work += OVERHEAD;
    return ruled_out;
}

static uint32_t try(sunder_judge *judge, const sunder_grammar *grammar, const uint32_t *derivation,
                    sunder_find find)
{
    if (judge->filters && is_ruled_out(judge, grammar, derivation))
        return SUNDER_FITS;
    sunder_arena_reset(&judge->terms);
    if (!find.program)
        find.program = sunder_grammar_term(grammar, derivation, &judge->terms);
    find.derivation = grammar == judge->problem->grammar ? derivation : NULL;
    judge->work += OVERHEAD;

    const uint32_t count = judge->problem->examples.count;
    while (find.passed < count && passes(judge, find.program, find.passed))
        find.passed++;
    if (find.passed == count) {
        if (find.solution)
            tell(judge, &find);
        else
            consider_draft(judge, &find);
        return SUNDER_FITS;
    }

    const uint32_t failed_rank = find.passed;
    find.solution = false;
    if (deserves_scoring(judge, failed_rank))
        find.passed = score(judge, find.program, failed_rank);
    if (find.passed > judge->best_passed || !judge->told_any)
        tell(judge, &find);
    return judge->order[failed_rank];
}

uint32_t sunder_judge_try(sunder_judge *judge, const sunder_grammar *grammar,
                          const uint32_t *derivation, sunder_cost cost, sunder_cost order)
{
    if (!sunder_judge_is_needed(judge))
        return SUNDER_FITS;
    /* The first to fit may still be undefined on an open example, or have rivals. */
    const sunder_problem *problem = judge->problem;
    const bool final = problem->examples.open_count == 0 || problem->settings.solutions > 0;
    return try(judge, grammar, derivation,
               (sunder_find){.cost = cost, .order = order, .solution = final});
}

static sunder_find price(const sunder_problem *problem, const uint32_t *derivation)
{
    const sunder_search_settings *settings = &problem->settings;
    const bool rounds = sunder_prunes_by_equivalence(settings);
    sunder_find find = {0};
    for (size_t i = sunder_derivation_length(problem->grammar, derivation); i-- > 0;) {
        const sunder_cost cost = problem->grammar->rules[derivation[i]].cost;
        find.cost += cost;
        find.order +=
            rounds ? sunder_level_of(cost, settings->cost_unit) * settings->cost_unit : cost;
    }
    return find;
}

uint32_t sunder_judge_propose(sunder_judge *judge, const uint32_t *derivation, sunder_cost order)
{
    sunder_find find = price(judge->problem, derivation);
    find.order = order;
    return try(judge, judge->problem->grammar, derivation, find);
}

uint32_t sunder_judge_offer(sunder_judge *judge, const uint32_t *derivation,
                            const sunder_term *spelling)
{
    sunder_find find = price(judge->problem, derivation);
    find.program = spelling;
    if (find.order > judge->problem->settings.max_cost)
        return SUNDER_FITS;
    return try(judge, judge->problem->grammar, derivation, find);
}

void sunder_judge_settle(sunder_judge *judge)
{
    judge->draft.find.solution = true;
    tell(judge, &judge->draft.find);
}
