/* Deduction goes in rounds, each with more effort than the last. A round grows the pool, pursues a
 * whole program, and then, if the grammar has a conditional, gathers cases and learns a tree. */
#include "search/deduce/deducer.h"

#include <math.h>
#include <string.h>

#include "search/deduce/climber.h"
#include "search/deduce/cover.h"
#include "search/deduce/itemizer.h"
#include "search/deduce/pursuit.h"
#include "search/deduce/roll.h"
#include "search/deduce/shrinker.h"
#include "search/deduce/survey.h"
#include "search/deduce/tree.h"

enum {
    ADVANCE_WORK = 10000,
    FIRST_EFFORT = 300000,
    LAST_EFFORT = 2000000000,
    COLUMNS = 8,
    COLUMNS_FOR_CASES = 16,
    COLUMNS_FOR_SCALAR_CASES = 32,
    /* A term is run on every row in one go. */
    MOST_ROWS_FOR_CASES = 20000,
    ERRANDS = 6,
    ROWS_CALLED_AT_ONCE = 8,
};

/* Work is priced for examples up to this size. */
static const double USUAL_SIZE = 100;
static const double EFFORT_GROWTH = 2;
/* A tree this much dearer than the best program may yet shrink below it. */
static const double TREE_LEEWAY = 1.3;

/* Does a little of one stage, and sets the next when that is over. */
typedef void stage(sunder_deducer *self);

struct sunder_deducer {
    sunder_judge *judge;
    sunder_random random;
    uint32_t style;
    stage *stage;    /* NULL once it has given up */
    double slowness; /* the time of a unit of the pool's work, against that on small examples */
    uint64_t effort;
    uint64_t stage_ends; /* in the pool's work */

    sunder_roll roll;
    sunder_pool pool;
    sunder_pursuit pursuit;
    uint32_t counterexample;
    sunder_climber climber;
    sunder_itemizer itemizer;
    sunder_shrinker shrinker;
    stage *after_shrinking;

    bool has_cases;
    sunder_cases cases;
    sunder_survey survey;
    uint64_t tried_columns;
    uint64_t errands_end;
    sunder_errand errand;
    sunder_tree tree;
};

static stage start_round, grow_pool, start_whole, pursue_whole, climb, itemize, shrink, start_cases,
    survey_terms, start_errand, run_errand, survey_tests, learn_tree;

static void allow(sunder_deducer *self, stage *next, uint64_t work)
{
    self->stage = next;
    self->stage_ends = self->pool.work + work;
}

static bool has_time(const sunder_deducer *self)
{
    return self->pool.work < self->stage_ends;
}

/* The level from which a whole program is of no interest. */
static uint32_t bound_of(const sunder_deducer *self)
{
    const sunder_find *best = &self->judge->draft.find;
    const sunder_cost unit = self->pool.levels.unit;
    const sunder_cost allowed = self->judge->problem->settings.max_cost / unit + 1;
    const sunder_cost useful =
        best->program ? best->order / unit +
                            (sunder_cost)sunder_rival_margin(&self->pool) * (best->gaps ? 3 : 1)
                      : SUNDER_NEVER;
    return (uint32_t)SUNDER_MIN(allowed, useful);
}

static void start_shrinking(sunder_deducer *self, const sunder_derivation *program, stage *after)
{
    sunder_shrinker_start(&self->shrinker, &self->pool, program, self->effort / 2);
    self->after_shrinking = after;
    allow(self, shrink, 4 * self->effort);
}

static void shrink_draft(sunder_deducer *self, stage *after)
{
    const sunder_best_draft *draft = &self->judge->draft;
    self->stage = after;
    if (draft->derivation.count > 0)
        start_shrinking(self, &draft->derivation, after);
}

static void shrink(sunder_deducer *self)
{
    if (!has_time(self) || !sunder_shrinker_advance(&self->shrinker))
        self->stage = self->after_shrinking;
}

/* Whole programs */

static void refresh_pool(sunder_deducer *self)
{
    sunder_indexes_release(&self->pursuit.indexes);
    if (self->roll.changed) {
        sunder_roll_restart_pool(&self->roll, &self->pool);
        memcpy(self->cases.column_rows, self->roll.columns.items,
               self->roll.columns.count * sizeof(uint32_t));
    }
    self->stage = grow_pool;
}

static void start_round(sunder_deducer *self)
{
    self->effort = (uint64_t)((double)self->effort * EFFORT_GROWTH);
    refresh_pool(self);
    if (self->effort > LAST_EFFORT)
        self->stage = NULL;
}

static void grow_pool(sunder_deducer *self)
{
    if (!sunder_pool_grow(&self->pool, self->effort * (self->style % 2 ? 6 : 2)))
        self->stage = start_whole;
}

static void catch_whole(void *context, const sunder_derivation *program, uint32_t level)
{
    sunder_deducer *self = context;
    if (level < self->pursuit.bound && self->counterexample == SUNDER_FITS)
        self->counterexample = sunder_propose(&self->pool, program);
    self->pursuit.bound = SUNDER_MIN(self->pursuit.bound, bound_of(self));
}

static void start_whole(sunder_deducer *self)
{
    sunder_columns columns = {.count = self->roll.pursued};
    for (uint32_t c = 0; c < columns.count; c++)
        columns.of[c] = (uint8_t)c;
    self->counterexample = SUNDER_FITS;
    self->pursuit.catcher = catch_whole;
    self->pursuit.bound = bound_of(self);
    sunder_pursuit_start(&self->pursuit, SUNDER_START, &columns, self->effort);
    allow(self, pursue_whole, self->effort);
}

static void pursue_whole(sunder_deducer *self)
{
    if (self->counterexample != SUNDER_FITS)
        sunder_roll_pursue(&self->roll, self->counterexample, &self->random);
    else if (has_time(self) && sunder_pursuit_advance(&self->pursuit))
        return;
    /* A counterexample calls for other columns rather than for more effort. */
    if (self->roll.changed && self->roll.pursued < SUNDER_QUERY_COLUMNS) {
        refresh_pool(self);
        return;
    }
    sunder_climber_start(&self->climber, &self->pool, &self->pursuit.ground.columns, self->effort);
    allow(self, climb, self->effort);
}

static void climb(sunder_deducer *self)
{
    if (has_time(self) && sunder_climber_advance(&self->climber))
        return;
    sunder_itemizer_start(&self->itemizer, &self->pool, &self->roll.rows, bound_of(self),
                          3 * self->effort);
    const sunder_derivation *found = &self->climber.found;
    const uint32_t failed = found->count ? sunder_propose(&self->pool, found) : SUNDER_FITS;
    if (failed != SUNDER_FITS)
        sunder_roll_pursue(&self->roll, failed, &self->random);
    if (found->count && failed == SUNDER_FITS)
        start_shrinking(self, found, itemize);
    else
        self->stage = itemize;
}

static void itemize(sunder_deducer *self)
{
    if (!sunder_itemizer_advance(&self->itemizer))
        shrink_draft(self, self->has_cases ? start_cases : start_round);
}

/* Trees */

static void start_cases(sunder_deducer *self)
{
    sunder_survey_start(&self->survey, &self->cases, false, 0);
    self->stage = survey_terms;
}

static void survey_terms(sunder_deducer *self)
{
    if (sunder_survey_advance(&self->survey))
        return;
    self->tried_columns = 0;
    self->errands_end = self->pool.work + self->effort;
    self->stage = start_errand;
}

static void catch_term(void *context, const sunder_derivation *program, uint32_t level)
{
    sunder_deducer *self = context;
    if (level >= self->pursuit.bound)
        return;
    sunder_cases_add_term(&self->cases, program);
    /* Another of the same level may fit more rows. */
    self->pursuit.bound = level + 1;
}

static void start_errand(sunder_deducer *self)
{
    if (self->pool.work < self->errands_end &&
        sunder_cover_errand(&self->cases, &self->tried_columns, &self->random, &self->errand)) {
        self->pursuit.catcher = catch_term;
        self->pursuit.bound = SUNDER_MIN(self->errand.bound, bound_of(self));
        sunder_pursuit_start(&self->pursuit, self->cases.branch, &self->errand.columns,
                             self->effort / ERRANDS);
        allow(self, run_errand, self->effort / ERRANDS);
    } else {
        sunder_survey_start(&self->survey, &self->cases, true, self->effort / 2);
        self->stage = survey_tests;
    }
}

static void run_errand(sunder_deducer *self)
{
    if (!has_time(self) || !sunder_pursuit_advance(&self->pursuit))
        self->stage = start_errand;
}

static void survey_tests(sunder_deducer *self)
{
    if (sunder_survey_advance(&self->survey))
        return;
    sunder_tree_start(&self->tree, &self->cases, (uint32_t)(TREE_LEEWAY * bound_of(self)));
    allow(self, learn_tree, 4 * self->effort);
}

/* The pool cannot find terms or tests for a row until that is one of its columns. */
static void call_odd_rows(sunder_deducer *self)
{
    const uint32_t rows = (uint32_t)self->roll.rows.count;
    const uint32_t first = (uint32_t)sunder_random_below(&self->random, rows);
    for (uint32_t i = 0, called = 0; i < rows && called < ROWS_CALLED_AT_ONCE; i++) {
        const uint32_t row = (uint32_t)((first + (uint64_t)i * 1000003) % rows);
        called += sunder_rows_have(self->tree.odd_rows, row) &&
                  sunder_roll_call(&self->roll, row, &self->random);
    }
}

static void learn_tree(sunder_deducer *self)
{
    sunder_tree *tree = &self->tree;
    if (has_time(self) && sunder_tree_advance(tree))
        return;
    call_odd_rows(self);
    self->stage = start_round;
    if (tree->failed || tree->slots.count > 0)
        return;
    if (tree->level < bound_of(self))
        sunder_propose(&self->pool, &tree->program);
    start_shrinking(self, &tree->program, start_round);
}

/* Outside */

bool sunder_may_deduce(const sunder_problem *problem)
{
    const sunder_search_settings *settings = &problem->settings;
    return settings->deduce && sunder_prunes_by_equivalence(settings) &&
           problem->examples.count > 0;
}

double sunder_deduction_part(const sunder_problem *problem)
{
    if (!sunder_may_deduce(problem))
        return 0;
    const sunder_grammar *grammar = problem->grammar;
    sunder_ways ways = {0};
    double calls = 0;
    double undoable = 0;
    SUNDER_EACH_RULE (rule, grammar, SUNDER_START) {
        sunder_conditional conditional;
        ways.count = 0;
        if (rule->arity > 0)
            sunder_ways_of(rule->head->primitive, &ways);
        calls += rule->arity > 0;
        undoable += ways.count > 0 ||
                    sunder_conditional_of(grammar, (uint32_t)(rule - grammar->rules), &conditional);
    }
    free(ways.items);
    const sunder_item_rules item_rules = sunder_find_item_rules(grammar);
    free(item_rules.items);
    if (item_rules.count > 0)
        return 0.5;
    if (undoable == 0)
        return 0;
    /* Concatenation alone is enough to make it the better search. */
    if (grammar->nonterminals[SUNDER_START].type->kind == SUNDER_TYPE_STRING)
        undoable = calls;
    return 0.05 + 0.8 * (undoable / calls) * (undoable / calls) * (undoable / calls);
}

/* Measured. It is less than linear, as most steps stop at the first item that differs. */
static double slowness_on(const sunder_judge *judge)
{
    const size_t size = sunder_example_size(&judge->problem->examples, judge->order[0]);
    return sqrt(fmax((double)size / USUAL_SIZE, 1));
}

sunder_deducer *sunder_deducer_new(sunder_judge *judge, size_t memory, uint32_t style)
{
    const sunder_problem *problem = judge->problem;
    sunder_deducer *self = SUNDER_NEW(sunder_deducer, 1);
    self->judge = judge;
    self->style = style;
    self->random = sunder_random_stream(problem->settings.seed, style);
    self->slowness = slowness_on(judge);
    self->effort = FIRST_EFFORT;
    sunder_pool_init(&self->pool, judge, memory);
    sunder_pursuit_init(&self->pursuit, &self->pool);
    self->pursuit.context = self;

    sunder_conditional conditional;
    uint32_t columns = COLUMNS;
    if (sunder_conditional_find(problem->grammar, SUNDER_START, &conditional))
        columns = sunder_type_is_scalar(sunder_type_result(problem->examples.type))
                      ? COLUMNS_FOR_SCALAR_CASES
                      : COLUMNS_FOR_CASES;
    sunder_roll_init(&self->roll, judge, columns, &self->random);
    self->has_cases = self->roll.rows.count > 1 && self->roll.rows.count <= MOST_ROWS_FOR_CASES &&
                      sunder_cases_init(&self->cases, &self->pool, &self->roll.rows);
    refresh_pool(self);
    return self;
}

void sunder_deducer_free(sunder_deducer *deducer)
{
    if (!deducer)
        return;
    sunder_tree_release(&deducer->tree);
    sunder_survey_release(&deducer->survey);
    sunder_cases_release(&deducer->cases);
    sunder_shrinker_release(&deducer->shrinker);
    sunder_climber_release(&deducer->climber);
    sunder_itemizer_release(&deducer->itemizer);
    sunder_pursuit_release(&deducer->pursuit);
    sunder_pool_release(&deducer->pool);
    sunder_roll_release(&deducer->roll);
    free(deducer);
}

uint64_t sunder_deducer_advance(sunder_deducer *deducer)
{
    const uint64_t before = deducer->pool.work;
    const uint64_t end = before + (uint64_t)ceil(ADVANCE_WORK / deducer->slowness);
    while (deducer->stage && deducer->pool.work < end && !deducer->judge->paused) {
        deducer->pool.work++;
        deducer->stage(deducer);
    }
    return (uint64_t)(deducer->slowness * (double)(deducer->pool.work - before));
}
