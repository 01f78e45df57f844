#include "grammar/tally.h"

#include <stdlib.h>

#include "base/table.h"

enum {
    FEWEST_STEPS = 16,
    /* The grid spans this much, and twice as much whenever that falls short of the goal. */
    FIRST_SPAN_BITS = 64,
    LAST_SPAN_BITS = 1 << 16,
};

/* Counts stop here, so that their products stay finite. */
static const double most_programs = 1e100;
/* Sums in floating point may fall just short of a total. */
static const double nearly = 1 - 1e-12;
/* Additions that one pass over the grammar may take. */
static const double most_work = 5e8;

/* The ways to derive a sequence of non-terminals. Step 0 is the cheapest way. */
typedef struct sequence {
    const struct sequence *first; /* these two only if there are several non-terminals */
    struct sequence *rest;
    uint32_t known; /* steps */
    double *up_to;  /* each step */
    double *at;     /* each step; only for a single non-terminal */
} sequence;

typedef struct tallied_rule {
    sequence *arguments;
    double delay; /* steps from its owner's cheapest program to its own */
} tallied_rule;

struct sunder_tally {
    const sunder_grammar *grammar;
    uint32_t steps;
    sunder_rounding rounding;
    sunder_cost unit;
    sunder_cost *costs; /* of the rules, as rounded */
    sunder_cost *cheapest;
    uint32_t *order;
    sequence *singles;
    sequence empty;
    sunder_table numbers;
    SUNDER_VECTOR(sequence *) longer; /* numbered by `numbers` */
    tallied_rule *rules;
    sunder_arena arena;
};

static double *new_counts(sunder_tally *tally)
{
    return SUNDER_ARENA_NEW(&tally->arena, double, tally->steps);
}

static sequence *sequence_of(sunder_tally *tally, const uint32_t *nonterminals, uint32_t count)
{
    if (count <= 1)
        return count ? &tally->singles[*nonterminals] : &tally->empty;
    const size_t size = count * sizeof *nonterminals;
    uint32_t number = 0;
    if (sunder_table_find(&tally->numbers, nonterminals, size, &number))
        return tally->longer.items[number];
    const sequence made = {.first = &tally->singles[*nonterminals],
                           .rest = sequence_of(tally, nonterminals + 1, count - 1)};
    sunder_table_intern(&tally->numbers, nonterminals, size);
    return SUNDER_PUSH(&tally->longer, sunder_arena_copy(&tally->arena, &made, sizeof made));
}

/* Four sums, so that no addition waits for the one before. */
static double convolve(const double *a, const double *b, size_t step)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 3 <= step; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[step - i - lane];
    for (; i <= step; i++)
        sums[0] += a[i] * b[step - i];
    return SUNDER_MIN(sums[0] + sums[1] + sums[2] + sums[3], most_programs);
}

static void work_out(sunder_tally *tally, sequence *s, uint32_t step)
{
    if (!s->up_to)
        s->up_to = new_counts(tally);
    if (s->rest->known <= step)
        work_out(tally, s->rest, step);
    for (; s->known <= step; s->known++)
        s->up_to[s->known] = convolve(s->first->at, s->rest->up_to, s->known);
}

/* Each of its non-terminals must be known that far. */
static inline double ways_up_to(sunder_tally *tally, sequence *s, uint32_t step, double delay)
{
    const uint32_t whole = (uint32_t)delay;
    if (whole > step)
        return 0;
    step -= whole;
    if (s->known <= step)
        work_out(tally, s, step);
    const double before = step ? s->up_to[step - 1] : 0;
    return s->up_to[step] - (delay - whole) * (s->up_to[step] - before);
}

static void advance(sunder_tally *tally, uint32_t nonterminal)
{
    const sunder_nonterminal *owner = &tally->grammar->nonterminals[nonterminal];
    const tallied_rule *rules = tally->rules + owner->first_rule;
    sequence *single = &tally->singles[nonterminal];
    const uint32_t step = single->known;
    double sum = 0;
    for (uint32_t i = 0; i < owner->rule_count; i++)
        sum += ways_up_to(tally, rules[i].arguments, step, rules[i].delay);
    single->up_to[step] = SUNDER_MIN(sum, most_programs);
    single->at[step] = single->up_to[step] - (step ? single->up_to[step - 1] : 0);
    single->known++;
}

/* Within a step, a rule cannot use a non-terminal whose turn has not come; it must wait one. */
static double delay_of(const sunder_tally *tally, uint32_t owner, const sunder_rule *rule)
{
    sunder_cost cost = tally->costs[rule - tally->grammar->rules];
    bool waits = false;
    for (uint32_t i = 0; i < rule->arity; i++) {
        cost = SUNDER_MIN(cost + tally->cheapest[rule->arguments[i]], SUNDER_COST_INFINITE);
        waits |= tally->singles[rule->arguments[i]].known == 0;
    }
    const double delay = (double)(cost - tally->cheapest[owner]) / (double)tally->unit;
    return SUNDER_MIN(SUNDER_MAX(delay, waits), tally->steps);
}

static void set_unit(sunder_tally *tally, sunder_cost unit)
{
    const sunder_grammar *grammar = tally->grammar;
    const sunder_cost grain = tally->rounding == SUNDER_ROUND_NEAREST ? unit : 1;
    tally->unit = unit;
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        tally->costs[i] = (grammar->rules[i].cost + grain / 2) / grain * grain;
    sunder_grammar_cheapest_at(grammar, tally->costs, tally->cheapest);
}

/* Starts over on the current grid. */
static bool count_until(sunder_tally *tally, double goal)
{
    const sunder_grammar *grammar = tally->grammar;
    for (size_t i = 0; i < tally->longer.count; i++)
        tally->longer.items[i]->known = 0;
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        tally->singles[i].known = 0;
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++) {
        SUNDER_EACH_RULE (rule, grammar, tally->order[i])
            tally->rules[rule - grammar->rules].delay = delay_of(tally, tally->order[i], rule);
        advance(tally, tally->order[i]);
    }
    for (uint32_t step = 0; sunder_tally_total(tally, step) < goal; step++) {
        if (step + 1 == tally->steps)
            return false;
        for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
            advance(tally, tally->order[i]);
    }
    return true;
}

static int compare_nonterminals(const void *left, const void *right, void *cheapest)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    const sunder_cost *costs = cheapest;
    return costs[a] != costs[b] ? (costs[a] > costs[b]) - (costs[a] < costs[b]) : (a < b) - (a > b);
}

/* With the cheapest first, a rule that has to wait is one that adds to the cost anyway. */
static uint32_t *order_by_cost(const sunder_grammar *grammar, sunder_cost *cheapest)
{
    sunder_grammar_cheapest(grammar, cheapest);
    uint32_t *order = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        order[i] = i;
    qsort_r(order, grammar->nonterminal_count, sizeof *order, compare_nonterminals, cheapest);
    return order;
}

static double count_all(const sunder_grammar *grammar, const uint32_t *bottom_up)
{
    double *counts = SUNDER_NEW(double, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        SUNDER_EACH_RULE (rule, grammar, bottom_up[i]) {
            double product = 1;
            for (uint32_t j = 0; j < rule->arity; j++)
                product *= counts[rule->arguments[j]];
            counts[bottom_up[i]] += product;
        }
    const double all = counts[SUNDER_START];
    free(counts);
    return all;
}

static void lay_out(sunder_tally *tally, uint32_t steps)
{
    const sunder_grammar *grammar = tally->grammar;
    tally->singles = SUNDER_NEW(sequence, grammar->nonterminal_count);
    tally->rules = SUNDER_NEW(tallied_rule, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        tally->rules[i].arguments =
            sequence_of(tally, grammar->rules[i].arguments, grammar->rules[i].arity);
    /* A non-terminal counts for its memory too. */
    const double linear = grammar->rule_count + 32.0 * grammar->nonterminal_count;
    while (steps > FEWEST_STEPS &&
           steps * (linear + steps * (double)tally->longer.count / 2) > most_work)
        steps /= 2;
    tally->steps = steps;
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        tally->singles[i] = (sequence){.up_to = new_counts(tally), .at = new_counts(tally)};
    tally->empty = (sequence){.known = steps, .up_to = new_counts(tally)};
    for (uint32_t i = 0; i < steps; i++)
        tally->empty.up_to[i] = 1;
}

sunder_tally *sunder_tally_new(const sunder_grammar *grammar, uint32_t steps,
                               sunder_rounding rounding, double goal)
{
    sunder_tally *tally = SUNDER_NEW(sunder_tally, 1);
    tally->grammar = grammar;
    tally->rounding = rounding;
    tally->cheapest = SUNDER_NEW(sunder_cost, grammar->nonterminal_count);
    tally->costs = SUNDER_NEW(sunder_cost, grammar->rule_count);
    tally->order = sunder_grammar_bottom_up(grammar);
    const double all = tally->order ? count_all(grammar, tally->order) : goal;
    if (!tally->order)
        tally->order = order_by_cost(grammar, tally->cheapest);
    lay_out(tally, steps);
    for (sunder_cost bits = FIRST_SPAN_BITS; bits <= LAST_SPAN_BITS; bits *= 2) {
        set_unit(tally, bits * SUNDER_BIT / tally->steps);
        if (count_until(tally, SUNDER_MIN(goal, all * nearly)))
            break;
    }
    return tally;
}

void sunder_tally_free(sunder_tally *tally)
{
    if (!tally)
        return;
    free(tally->costs);
    free(tally->cheapest);
    free(tally->order);
    free(tally->singles);
    free(tally->longer.items);
    free(tally->rules);
    sunder_table_release(&tally->numbers);
    sunder_arena_release(&tally->arena);
    free(tally);
}

double sunder_tally_total(const sunder_tally *tally, uint32_t step)
{
    return tally->singles[SUNDER_START].up_to[step];
}

uint32_t sunder_tally_step(const sunder_tally *tally, double programs)
{
    uint32_t step = 0;
    while (step + 1 < tally->singles[SUNDER_START].known &&
           sunder_tally_total(tally, step) < programs)
        step++;
    return step;
}

sunder_cost sunder_tally_cost(const sunder_tally *tally, uint32_t step)
{
    const sunder_cost cheapest = tally->cheapest[SUNDER_START];
    return cheapest == SUNDER_COST_INFINITE ? 0 : cheapest + step * tally->unit + tally->unit / 2;
}

void sunder_tally_prefix(sunder_tally *tally, const sunder_prefix *prefix, const uint32_t *steps,
                         uint32_t count, double *counts)
{
    double delay = 0;
    for (uint32_t i = 0; i < prefix->rule_count; i++)
        delay += tally->rules[prefix->rules[i]].delay;
    sequence *holes = sequence_of(tally, prefix->holes, prefix->hole_count);
    const uint32_t whole = (uint32_t)delay;
    uint32_t i = 0;
    for (; i < count && steps[i] <= whole; i++)
        counts[i] = ways_up_to(tally, holes, steps[i], delay);
    if (i < count && holes->known <= steps[count - 1] - whole)
        work_out(tally, holes, steps[count - 1] - whole);
    for (const double *up_to = holes->up_to, part = delay - whole; i < count; i++) {
        const double *at = &up_to[steps[i] - whole];
        counts[i] = at[0] - part * (at[0] - at[-1]);
    }
}
