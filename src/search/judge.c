#include "search/judge.h"

#include <stdlib.h>

#include "base/table.h"
#include "lang/interpret.h"

enum {
    BASE_STEPS = 256,
    STEPS_PER_ITEM = 32,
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
    if (type->kind == SUNDER_TYPE_LIST)
        return value.list->length == 0;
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
        size_t size = sunder_example_size(examples->type, &examples->items[i]);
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
        .order = SUNDER_NEW(uint32_t, examples->count),
        .steps = SUNDER_NEW(int64_t, examples->count),
    };
    if (examples->count > 0)
        order_examples(examples, judge->order);
    sunder_judge_start_pass(judge, 0);
}

void sunder_judge_start_pass(sunder_judge *judge, uint32_t pass)
{
    const sunder_problem *problem = judge->problem;
    const sunder_examples *examples = &problem->examples;
    judge->starved = judge->may_get_more = false;
    for (uint32_t i = 0; i < examples->count; i++) {
        int64_t size = (int64_t)sunder_example_size(examples->type, &examples->items[i]);
        int64_t scaled =
            SUNDER_MIN((BASE_STEPS + STEPS_PER_ITEM * size) << (PASS_SHIFT * SUNDER_MIN(pass, 4)),
                       SUNDER_STEP_LIMIT);
        judge->may_get_more |= !problem->settings.max_steps && scaled < SUNDER_STEP_LIMIT;
        judge->steps[i] = problem->settings.max_steps ? problem->settings.max_steps : scaled;
    }
}

void sunder_judge_release(sunder_judge *judge)
{
    free(judge->order);
    free(judge->steps);
    sunder_arena_release(&judge->terms);
    sunder_arena_release(&judge->values);
}

/* Whether the program fits the example at `rank` in the order. */
static bool passes(sunder_judge *judge, const sunder_term *program, uint32_t rank)
{
    const sunder_examples *examples = &judge->problem->examples;
    const sunder_example *example = &examples->items[judge->order[rank]];
    int64_t steps = judge->steps[judge->order[rank]];

    sunder_arena_reset(&judge->values);
    sunder_machine machine = {.arena = &judge->values, .steps = steps};
    sunder_value output;
    bool defined = sunder_evaluate(&machine, program, example->inputs, &output);
    judge->evaluations++;
    judge->starved |= machine.steps < 0;
    judge->work += OVERHEAD + (uint64_t)(steps - SUNDER_MAX(machine.steps, 0));
    return defined &&
           sunder_value_equal(sunder_type_result(examples->type), output, example->output);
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

uint32_t sunder_judge_try(sunder_judge *judge, const sunder_grammar *grammar,
                          const uint32_t *derivation, sunder_cost cost, sunder_cost order)
{
    if (!sunder_judge_is_needed(judge))
        return SUNDER_FITS;
    sunder_arena_reset(&judge->terms);
    sunder_find find = {.program = sunder_grammar_term(grammar, derivation, &judge->terms),
                        .cost = cost,
                        .order = order,
                        .derivation = derivation};
    judge->work += OVERHEAD;

    uint32_t count = judge->problem->examples.count;
    while (find.passed < count && passes(judge, find.program, find.passed))
        find.passed++;
    if (find.passed == count) {
        tell(judge, &find);
        return SUNDER_FITS;
    }

    uint32_t failed_rank = find.passed;
    if (deserves_scoring(judge, failed_rank))
        find.passed = score(judge, find.program, failed_rank);
    if (find.passed > judge->best_passed || !judge->told_any)
        tell(judge, &find);
    return judge->order[failed_rank];
}
