/* The formulas are in docs/narcissus.md. They are this project's, not the published ones. */
#include "guide/proposals/weigh.h"

#include "grammar/logarithm.h"
#include "guide/placement.h"
#include "guide/proposals/paths.h"

enum {
    MOST_PATHS = 256,
    MOST_PATHS_MERGING = 32,
    /* Paths may add this many rules, however large the grammar is. */
    MOST_ADDED_RULES = 50000,
};

/* The most that a path takes from the shorter ones. */
static const double PATH_PART = 0.75;
static const double PREFIX_DECAY = 0.85;
static const double EXPLORATION_PART = 0.15;
/* What is left of exploration when it is taken out, so that no program is lost. */
static const double LEAST_EXPLORATION = 1e-6;
/* Of a rule in the original, so that no probability rounds to zero. */
static const double MOST_BITS = 200;

/* One non-terminal's choice among its rules. */
typedef struct choice {
    const sunder_paths *paths;
    const sunder_rule *rules; /* the original's */
    const uint32_t *symbols;  /* of those */
    uint32_t count;
    double *by_symbol; /* all zeros between uses */
    double *own;       /* each rule's probability in the original */
    double *shares;    /* each rule's part of its symbol */
    double *signal;
    double *mixture;
} choice;

static void share_symbols(choice *c)
{
    for (uint32_t i = 0; i < c->count; i++) {
        c->own[i] = sunder_exp2(-SUNDER_MIN(sunder_cost_bits(c->rules[i].cost), MOST_BITS));
        c->by_symbol[c->symbols[i]] += c->own[i];
    }
    for (uint32_t i = 0; i < c->count; i++)
        c->shares[i] = c->own[i] / c->by_symbol[c->symbols[i]];
    for (uint32_t i = 0; i < c->count; i++)
        c->by_symbol[c->symbols[i]] = 0;
}

/* Makes the signal each rule's uses at the end of a path, and returns their sum. */
static double read_uses(choice *c, const sunder_path *path)
{
    for (size_t i = 0; i < path->uses.count; i++)
        c->by_symbol[path->uses.items[i].symbol] = path->uses.items[i].weight;
    double sum = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        c->signal[i] = c->shares[i] * c->by_symbol[c->symbols[i]];
        sum += c->signal[i];
    }
    for (size_t i = 0; i < path->uses.count; i++)
        c->by_symbol[path->uses.items[i].symbol] = 0;
    return sum;
}

/* The signal, as probabilities, becomes `part` of the mixture, unless it is all zeros. */
static void blend(choice *c, double part)
{
    double sum = 0;
    for (uint32_t i = 0; i < c->count; i++)
        sum += c->signal[i];
    for (uint32_t i = 0; sum > 0 && i < c->count; i++)
        c->mixture[i] = (1 - part) * c->mixture[i] + part * c->signal[i] / sum;
}

static void blend_frequencies(choice *c)
{
    read_uses(c, &c->paths->all.items[SUNDER_PATH_EMPTY]);
    for (uint32_t i = 0; i < c->count; i++)
        c->signal[i] += c->shares[i];
    blend(c, 1);
}

/* A path gets less than `part` if it is rare, or often ends in a hole. */
static void blend_path(choice *c, const sunder_path *path, double part)
{
    blend(c, part * read_uses(c, path) / (path->weight + 1));
}

/* The shortest ending first, so that the longest counts most. */
static void blend_fragments(choice *c, uint32_t number)
{
    if (number == SUNDER_PATH_EMPTY)
        return;
    const sunder_path *path = &c->paths->all.items[number];
    blend_fragments(c, path->shorter);
    if (sunder_path_is_of_fragment(c->paths, path))
        blend_path(c, path, PATH_PART);
}

/* Operators and leaves get equal parts, or a long list of constants would crowd out the former. */
static void blend_exploration(choice *c, double part)
{
    double totals[2] = {0, 0};
    read_uses(c, &c->paths->all.items[SUNDER_PATH_EMPTY]);
    for (uint32_t i = 0; i < c->count; i++) {
        c->signal[i] = c->own[i] / (1 + c->signal[i]);
        totals[c->rules[i].arity > 0] += c->signal[i];
    }
    for (uint32_t i = 0; i < c->count; i++)
        c->signal[i] /= totals[c->rules[i].arity > 0];
    blend(c, part);
}

static void blend_signals(choice *c, uint32_t number, uint32_t without)
{
    const sunder_path *path = &c->paths->all.items[number];
    blend_exploration(c, 1); /* stays only if the proposals use none of the rules */
    read_uses(c, &c->paths->all.items[SUNDER_PATH_EMPTY]);
    blend(c, 1);
    if (!(without & SUNDER_SIGNAL_FRAGMENTS))
        blend_fragments(c, number);
    if (path->rooted)
        blend_path(c, path, PATH_PART * sunder_exp2(path->length * sunder_log2(PREFIX_DECAY)));
    blend_exploration(c,
                      without & SUNDER_SIGNAL_EXPLORATION ? LEAST_EXPLORATION : EXPLORATION_PART);
}

static void set_costs(const sunder_placed *placed, const sunder_paths *paths,
                      sunder_weighing weighing)
{
    const sunder_grammar *original = paths->grammar;
    const sunder_grammar *grammar = placed->guided.grammar;
    sunder_arena arena = {0};
    choice c = {
        .paths = paths,
        .by_symbol = SUNDER_NEW(double, paths->symbol_count),
        .own = SUNDER_ARENA_NEW(&arena, double, original->rule_count),
        .shares = SUNDER_ARENA_NEW(&arena, double, original->rule_count),
        .signal = SUNDER_ARENA_NEW(&arena, double, original->rule_count),
        .mixture = SUNDER_NEW(double, original->rule_count),
    };
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++) {
        const sunder_placement at = placed->placements[n];
        const sunder_nonterminal *copied = &original->nonterminals[at.nonterminal];
        c.rules = original->rules + copied->first_rule;
        c.symbols = paths->symbols + copied->first_rule;
        c.count = copied->rule_count;
        share_symbols(&c);
        if (weighing.frequencies)
            blend_frequencies(&c);
        else
            blend_signals(&c, (uint32_t)at.slot, weighing.without);
        sunder_rule *rules = grammar->rules + grammar->nonterminals[n].first_rule;
        for (uint32_t i = 0; i < c.count; i++)
            rules[i].cost = sunder_cost_of_bits(-sunder_log2(SUNDER_MIN(c.mixture[i], 1)));
    }
    free(c.by_symbol);
    free(c.mixture);
    sunder_arena_release(&arena);
}

static uint64_t path_below(const void *paths, uint64_t above, uint32_t rule, uint32_t position)
{
    return sunder_paths_follow(paths, (uint32_t)above, rule, position);
}

/* Keeps fewer paths if they make too many rules. With none, it is a copy of the grammar. */
static sunder_placed place_by_path(sunder_paths *paths, uint32_t most, uint32_t without)
{
    sunder_paths_keep(paths, most, !(without & SUNDER_SIGNAL_PREFIX),
                      !(without & SUNDER_SIGNAL_FRAGMENTS));
    const sunder_slotting slotting = {
        .root = paths->all.items[SUNDER_PATH_ROOT].kept ? SUNDER_PATH_ROOT : SUNDER_PATH_EMPTY,
        .anywhere = SUNDER_PATH_EMPTY,
        .below = path_below,
        .context = paths,
        .most_rules = (size_t)paths->grammar->rule_count + MOST_ADDED_RULES,
    };
    const sunder_placed placed = sunder_place(paths->grammar, &slotting);
    return placed.guided.grammar ? placed : place_by_path(paths, most / 4, without);
}

sunder_guided sunder_proposals_weigh(const sunder_grammar *grammar,
                                     const sunder_proposals *proposals, sunder_weighing weighing)
{
    sunder_paths paths = sunder_paths_of(grammar, proposals, !weighing.frequencies);
    const uint32_t most = weighing.merging ? MOST_PATHS_MERGING : MOST_PATHS;
    const sunder_placed placed =
        place_by_path(&paths, weighing.frequencies ? 0 : most, weighing.without);
    set_costs(&placed, &paths, weighing);
    free(placed.placements);
    sunder_paths_release(&paths);
    return placed.guided;
}
