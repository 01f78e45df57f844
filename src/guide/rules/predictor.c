#include "guide/rules/predictor.h"

#include <math.h>

#include "guide/rules/refine.h"
#include "guide/rules/scorer.h"

enum {
    MOST_REFINED_WHOLLY = 1000 /* rules */
};

/* In a larger grammar, the dearest path from the root that is refined. */
static const sunder_cost farthest = 12 * SUNDER_BIT;
/* The part of a non-terminal's probability that follows the grammar's own weights. */
static const double own_part = 0.03;
/* These keep every weight finite and above 0, whatever a model or a grammar holds. */
static const float widest_logit = 60;
static const double dearest_bits = 500;

/* What is known of one rule of the original. */
typedef struct candidate {
    uint32_t symbol;
    double own;   /* its probability */
    double share; /* of its symbol's probability in its non-terminal */
} candidate;

typedef struct catalogue {
    sunder_topic *heads;   /* by rule */
    candidate *candidates; /* by rule */
    sunder_features symbols;
} catalogue;

/* `masses` is by symbol, and all zeros before and after. */
static void divide_shares(candidate *candidates, uint32_t count, double *masses)
{
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        masses[candidates[i].symbol] += candidates[i].own;
        total += candidates[i].own;
    }
    for (uint32_t i = 0; i < count; i++) {
        candidates[i].share = candidates[i].own / masses[candidates[i].symbol];
        candidates[i].own /= total;
    }
    for (uint32_t i = 0; i < count; i++)
        masses[candidates[i].symbol] = 0;
}

static catalogue catalogue_of(const sunder_grammar *grammar, const sunder_evidence *evidence,
                              sunder_arena *arena)
{
    catalogue c = {.heads = SUNDER_ARENA_NEW(arena, sunder_topic, grammar->rule_count),
                   .candidates = SUNDER_ARENA_NEW(arena, candidate, grammar->rule_count)};
    sunder_topic *types = sunder_type_topics(grammar);
    double *masses = SUNDER_NEW(double, grammar->rule_count);
    sunder_table numbers = {0};
    for (uint32_t owner = 0; owner < grammar->nonterminal_count; owner++) {
        SUNDER_EACH_RULE (rule, grammar, owner) {
            const ptrdiff_t i = rule - grammar->rules;
            c.heads[i] = sunder_head_topic(evidence, rule->head);
            const sunder_topic symbol = sunder_symbol_topic(types, owner, rule, c.heads[i]);
            const uint32_t known = numbers.count;
            c.candidates[i].symbol = sunder_table_intern(&numbers, &symbol, sizeof symbol);
            c.candidates[i].own = exp2(-SUNDER_MIN(sunder_cost_bits(rule->cost), dearest_bits));
            if (numbers.count > known)
                sunder_symbol_describe(evidence, grammar, owner, rule, symbol, &c.symbols);
        }
        const sunder_nonterminal *its = &grammar->nonterminals[owner];
        divide_shares(c.candidates + its->first_rule, its->rule_count, masses);
    }
    sunder_table_release(&numbers);
    free(masses);
    free(types);
    return c;
}

typedef struct prediction {
    const sunder_predictor *predictor;
    sunder_tape *tape;
    const sunder_grammar *original;
    catalogue catalogue;
    const sunder_tensor *read; /* what the network makes of the evidence */
    const sunder_tensor *symbols;
    double *weights; /* these two are scratch space */
    sunder_cost *costs;
} prediction;

static sunder_bags bags_of(const sunder_features *features)
{
    return (sunder_bags){features->items, features->count};
}

/* The logits of all symbols in each distinct context. `rows` gets that of each of `count`. */
static const sunder_tensor *score(const prediction *p, const sunder_context *each, uint32_t count,
                                  uint32_t *rows)
{
    sunder_table numbers = {0};
    sunder_features contexts = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t known = numbers.count;
        rows[i] = sunder_table_intern(&numbers, &each[i], sizeof *each);
        if (numbers.count > known)
            sunder_context_describe(each[i], &contexts);
    }
    uint32_t *tasks = SUNDER_NEW(uint32_t, numbers.count);
    const sunder_tensor *queries =
        sunder_scorer_query(p->predictor, p->tape, p->read, tasks, bags_of(&contexts));
    free(tasks);
    free(contexts.items);
    sunder_table_release(&numbers);
    return sunder_dots(p->tape, queries, p->symbols);
}

/* The costs of one of the original's non-terminals, which last until the next call. */
static const sunder_cost *costs_of(const prediction *p, uint32_t first_rule, uint32_t count,
                                   const float *logits)
{
    const candidate *candidates = p->catalogue.candidates + first_rule;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        float logit = logits[candidates[i].symbol];
        logit = logit > -widest_logit ? SUNDER_MIN(logit, widest_logit) : -widest_logit;
        p->weights[i] = candidates[i].share * expf(logit);
        total += p->weights[i];
    }
    const double scale = (1 - own_part) / total;
    for (uint32_t i = 0; i < count; i++) {
        const double bits = -log2(scale * p->weights[i] + own_part * candidates[i].own);
        p->costs[i] = sunder_cost_of_bits(SUNDER_MAX(bits, 0));
    }
    return p->costs;
}

static sunder_guided weigh(const prediction *p, const bool *chosen)
{
    const sunder_refined refined = sunder_refine_by_slot(p->original, p->catalogue.heads, chosen);
    sunder_grammar *grammar = refined.guided.grammar;
    uint32_t *rows = SUNDER_ARENA_NEW(&p->tape->arena, uint32_t, grammar->nonterminal_count);
    const sunder_tensor *logits = score(p, refined.contexts, grammar->nonterminal_count, rows);
    for (uint32_t n = 0; grammar->rule_count > 0 && n < grammar->nonterminal_count; n++) {
        const sunder_nonterminal *its = &grammar->nonterminals[n];
        const sunder_cost *costs = costs_of(p, refined.guided.origins[its->first_rule],
                                            its->rule_count, sunder_tensor_row(logits, rows[n]));
        for (uint32_t i = 0; i < its->rule_count; i++)
            grammar->rules[its->first_rule + i].cost = costs[i];
    }
    free(refined.contexts);
    return refined.guided;
}

/* What the cheapest known path to a non-terminal leaves of `farthest`. */
typedef struct reach {
    sunder_cost slack;
    bool fresh; /* it has grown since it was handed on */
} reach;

/* Chooses the rules that cost less than the non-terminal's `own` slack, and hands on the rest. */
static void spread(const prediction *p, uint32_t nonterminal, sunder_cost own, const float *logits,
                   reach *reaches, bool *chosen)
{
    const sunder_nonterminal *its = &p->original->nonterminals[nonterminal];
    const sunder_cost *costs = costs_of(p, its->first_rule, its->rule_count, logits);
    for (uint32_t i = 0; i < its->rule_count; i++) {
        const sunder_rule *rule = &p->original->rules[its->first_rule + i];
        for (uint32_t j = 0; own > costs[i] && j < rule->arity; j++) {
            chosen[its->first_rule + i] = true;
            if (own - costs[i] > reaches[rule->arguments[j]].slack)
                reaches[rule->arguments[j]] = (reach){own - costs[i], true};
        }
    }
}

/* Chooses the rules that end a path which costs less than `farthest`, by a prediction that ignores
 * parents. Few non-terminals are so near, and only those are weighed. */
static void choose_likely(const prediction *p, bool *chosen)
{
    /* The root, and then each value of the two traits. */
    static const sunder_context contexts[] = {
        {SUNDER_SLOT_ROOT, 0, 0}, {SUNDER_SLOT_ANY, 0, 0}, {SUNDER_SLOT_ANY, 0, 1},
        {SUNDER_SLOT_ANY, 1, 0},  {SUNDER_SLOT_ANY, 1, 1},
    };
    uint32_t rows[SUNDER_LENGTH(contexts)];
    const sunder_tensor *logits = score(p, contexts, SUNDER_LENGTH(contexts), rows);
    reach *reaches = SUNDER_NEW(reach, p->original->nonterminal_count);
    spread(p, SUNDER_START, farthest, sunder_tensor_row(logits, 0), reaches, chosen);
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t n = 0; n < p->original->nonterminal_count; n++) {
            if (!reaches[n].fresh)
                continue;
            const sunder_context its = sunder_context_of(p->original, n, SUNDER_SLOT_ANY);
            const uint32_t row = 1 + 2 * its.is_in_lambda + its.has_leaves_only;
            reaches[n].fresh = false;
            spread(p, n, reaches[n].slack, sunder_tensor_row(logits, row), reaches, chosen);
            grew = true;
        }
    }
    free(reaches);
}

/* Most of a large grammar is for types and lambdas that the task has no use for, and refining all
 * of it would make it ten or twenty times larger. A first prediction shows where that is worth it.
 */
static sunder_guided weigh_by_parent(const prediction *p)
{
    const bool is_small = p->original->rule_count <= MOST_REFINED_WHOLLY;
    bool *chosen = SUNDER_ARENA_NEW(&p->tape->arena, bool, p->original->rule_count);
    memset(chosen, is_small, p->original->rule_count);
    if (!is_small)
        choose_likely(p, chosen);
    return weigh(p, chosen);
}

sunder_guided sunder_predict(const sunder_predictor *predictor, sunder_tape *tape,
                             const sunder_grammar *grammar, const sunder_examples *examples,
                             sunder_refinement refinement)
{
    sunder_tape_reset(tape);
    sunder_evidence evidence = sunder_evidence_of(examples);
    prediction p = {
        .predictor = predictor,
        .tape = tape,
        .original = grammar,
        .catalogue = catalogue_of(grammar, &evidence, &tape->arena),
        .read = sunder_scorer_read(predictor, tape, bags_of(&evidence.features)),
        .weights = SUNDER_ARENA_NEW(&tape->arena, double, grammar->rule_count),
        .costs = SUNDER_ARENA_NEW(&tape->arena, sunder_cost, grammar->rule_count),
    };
    p.symbols = sunder_scorer_symbols(predictor, tape, bags_of(&p.catalogue.symbols));
    const sunder_guided guided =
        refinement == SUNDER_REFINE_BY_PARENT ? weigh_by_parent(&p) : weigh(&p, NULL);
    free(p.catalogue.symbols.items);
    sunder_evidence_release(&evidence);
    return guided;
}
