#include "search/plan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/allowance.h"
#include "base/table.h"
#include "constraint/constrain.h"
#include "grammar/bound.h"
#include "grammar/graft.h"
#include "grammar/mass.h"
#include "task/mining/constants.h"

enum {
    KEPT_GRAMMARS = 8,
    KEPT_PARTS = 8, /* those of earlier tasks may take one of so many parts of the memory */
};

/* For a grammar that a second task wants, after the first had no time for it. */
#define SECOND_CHANCE_SECONDS 0.5

typedef struct kept_grammar {
    char *recipe; /* all that it was made from, as text; NULL in a free slot */
    sunder_grammar *grammar;
} kept_grammar;

struct sunder_planner {
    const sunder_dsl *lent;
    sunder_table dsl_names; /* numbers `dsls` */
    SUNDER_VECTOR(sunder_dsl *) dsls;
    sunder_weights *weights; /* the last ones asked for */
    char *weights_source;
    uint64_t weights_seed;
    kept_grammar grammars[KEPT_GRAMMARS]; /* the most recently used first */
    sunder_grammar *graft;                /* the last one made, or NULL */
    sunder_table cut_short;               /* hashes of recipes that time ran out on */
    sunder_table second_chances;          /* those of them that have had one */
};

sunder_planner *sunder_planner_new(void)
{
    return SUNDER_NEW(sunder_planner, 1);
}

static void forget_grammar(kept_grammar *kept)
{
    if (kept->grammar)
        sunder_grammar_free(kept->grammar);
    free(kept->recipe);
    *kept = (kept_grammar){0};
}

static void forget_weights(sunder_planner *planner)
{
    if (planner->weights)
        sunder_weights_free(planner->weights);
    free(planner->weights_source);
}

void sunder_planner_free(sunder_planner *planner)
{
    if (!planner)
        return;
    for (size_t i = 0; i < KEPT_GRAMMARS; i++)
        forget_grammar(&planner->grammars[i]);
    sunder_grammar_free(planner->graft);
    forget_weights(planner);
    for (size_t i = 0; i < planner->dsls.count; i++)
        sunder_dsl_free(planner->dsls.items[i]);
    free(planner->dsls.items);
    sunder_table_release(&planner->dsl_names);
    sunder_table_release(&planner->cut_short);
    sunder_table_release(&planner->second_chances);
    free(planner);
}

void sunder_planner_lend(sunder_planner *planner, const sunder_dsl *dsl)
{
    planner->lent = dsl;
}

const sunder_dsl *sunder_planner_dsl(sunder_planner *planner, const char *name, sunder_error *error)
{
    if (planner->lent && strcmp(planner->lent->name, name) == 0)
        return planner->lent;
    uint32_t number = 0;
    if (sunder_table_find(&planner->dsl_names, name, strlen(name), &number))
        return planner->dsls.items[number];
    sunder_dsl *dsl = sunder_dsl_load(name, error);
    if (dsl) {
        sunder_table_intern(&planner->dsl_names, name, strlen(name));
        SUNDER_PUSH(&planner->dsls, dsl);
    }
    return dsl;
}

static const sunder_weights *get_weights(sunder_planner *planner, const char *source, uint64_t seed,
                                         sunder_error *error)
{
    if (planner->weights && planner->weights_seed == seed &&
        strcmp(planner->weights_source, source) == 0)
        return planner->weights;
    sunder_weights *weights = sunder_weights_load(source, seed, error);
    if (weights) {
        forget_weights(planner);
        planner->weights = weights;
        planner->weights_source = sunder_copy_string(source);
        planner->weights_seed = seed;
    }
    return weights;
}

/* `dsl` is NULL for a task's own grammar. */
static sunder_bounds choose_bounds(const sunder_dsl *dsl, const sunder_settings *settings,
                                   bool by_equivalence)
{
    sunder_bounds bounds = settings->bounds;
    if (dsl && bounds.depth == 0)
        bounds.depth = dsl->depth;
    if (dsl && bounds.size == 0)
        bounds.size = dsl->size;
    if (dsl && bounds.variable_depth == 0 && !settings->variable_depth_given)
        bounds.variable_depth = dsl->variable_depth;
    bounds.no_repetition = settings->search.prune && !by_equivalence;
    bounds.every_typing = by_equivalence;
    if (sunder_method_needs_bound(settings->search.method) && bounds.depth == 0 && bounds.size == 0)
        bounds.depth = SUNDER_SQRT_DEPTH;
    return bounds;
}

static bool can_be_divided(const sunder_grammar *grammar, const sunder_settings *settings,
                           sunder_error *error)
{
    return settings->division != SUNDER_DIVIDE_SQRT || sunder_grammar_is_finite(grammar) ||
           sunder_fail(error, "shares of equal square-root mass need a bound on depth or size");
}

/* Release with free. */
static char *write_recipe(const sunder_dsl *dsl, const sunder_type *type,
                          const sunder_bounds *bounds, const sunder_settings *settings)
{
    sunder_buffer recipe = {0};
    sunder_buffer_format(&recipe, "%zu:%s %zu:%s %" PRIu64 " %u %u %u %u %d %d ", strlen(dsl->name),
                         dsl->name, strlen(settings->weights), settings->weights,
                         settings->search.seed, bounds->depth, bounds->size, bounds->variable_depth,
                         bounds->type_size, bounds->no_repetition, bounds->every_typing);
    sunder_type_print(&recipe, type);
    for (uint32_t i = 0; i < dsl->count; i++)
        if (dsl->entries[i].term->kind == SUNDER_TERM_LITERAL)
            sunder_buffer_format(&recipe, " %s %a", dsl->entries[i].name, dsl->entries[i].weight);
    return recipe.items;
}

static sunder_grammar *compile(sunder_planner *planner, const sunder_dsl *dsl,
                               const sunder_type *type, const sunder_bounds *bounds,
                               const sunder_settings *settings, sunder_error *error)
{
    const sunder_weights *weights =
        get_weights(planner, settings->weights, settings->search.seed, error);
    sunder_pruning pruning = bounds->no_repetition ? SUNDER_PRUNE_BY_SHAPE : SUNDER_PRUNE_NOTHING;
    if (bounds->every_typing)
        pruning = SUNDER_PRUNE_BY_VALUE;
    return weights ? sunder_grammar_constrained(dsl, type, *bounds, pruning, weights, error) : NULL;
}

/* Under a short timeout, no task of a suite might ever finish the grammar that they all need. */
static void grant_second_chance(sunder_planner *planner, uint64_t key)
{
    uint32_t number = 0;
    const uint32_t granted = planner->second_chances.count;
    if (sunder_table_find(&planner->cut_short, &key, sizeof key, &number) &&
        sunder_table_intern(&planner->second_chances, &key, sizeof key) == granted)
        sunder_allowance_extend(SECOND_CHANCE_SECONDS);
}

/* The slot with that recipe, or KEPT_GRAMMARS. */
static size_t find_grammar(const sunder_planner *planner, const char *recipe)
{
    for (size_t i = 0; i < KEPT_GRAMMARS && planner->grammars[i].recipe; i++)
        if (strcmp(planner->grammars[i].recipe, recipe) == 0)
            return i;
    return KEPT_GRAMMARS;
}

static void make_room(sunder_planner *planner)
{
    size_t bytes = 0;
    for (size_t i = 0; i < KEPT_GRAMMARS && planner->grammars[i].recipe; i++) {
        bytes += planner->grammars[i].grammar->arena.size;
        if (bytes > sunder_allowed_memory() / KEPT_PARTS)
            forget_grammar(&planner->grammars[i]);
    }
}

const sunder_grammar *sunder_planner_compile(sunder_planner *planner, const sunder_dsl *dsl,
                                             const sunder_type *type,
                                             const sunder_settings *settings, bool by_equivalence,
                                             sunder_error *error)
{
    sunder_bounds bounds = choose_bounds(dsl, settings, by_equivalence);
    kept_grammar wanted = {write_recipe(dsl, type, &bounds, settings), NULL};
    size_t slot = find_grammar(planner, wanted.recipe);
    if (slot < KEPT_GRAMMARS) {
        free(wanted.recipe);
        wanted = planner->grammars[slot];
    } else {
        const uint64_t key = XXH3_64bits(wanted.recipe, strlen(wanted.recipe));
        grant_second_chance(planner, key);
        make_room(planner);
        wanted.grammar = compile(planner, dsl, type, &bounds, settings, error);
        if (!wanted.grammar) {
            if (sunder_is_overdue())
                sunder_table_intern(&planner->cut_short, &key, sizeof key);
            free(wanted.recipe);
            return NULL;
        }
        forget_grammar(&planner->grammars[--slot]);
    }
    memmove(&planner->grammars[1], &planner->grammars[0], slot * sizeof wanted);
    planner->grammars[0] = wanted;

    return can_be_divided(wanted.grammar, settings, error) ? wanted.grammar : NULL;
}

sunder_grammar *sunder_plan_own_grammar(const sunder_grammar *own, const sunder_settings *settings,
                                        sunder_error *error)
{
    if (settings->dsl || strcmp(settings->weights, "uniform") != 0) {
        sunder_fail(error, "--%s does not apply to a SyGuS task, which has its own %s",
                    settings->dsl ? "dsl" : "weights", settings->dsl ? "grammar" : ":weight");
        return NULL;
    }
    const sunder_bounds bounds = choose_bounds(NULL, settings, false);
    sunder_grammar *grammar = sunder_grammar_bound(own, &bounds, error);
    if (!grammar || !can_be_divided(grammar, settings, error)) {
        sunder_grammar_free(grammar);
        return NULL;
    }
    /* Such shares are measured by their prefixes, so no probability may go missing below those. */
    if (settings->division == SUNDER_DIVIDE_PROBABILITY)
        sunder_grammar_condition(grammar);
    return grammar;
}

static bool suits_grafting(const sunder_dsl *dsl, const sunder_settings *settings,
                           bool by_equivalence)
{
    return by_equivalence && dsl->mined_integers + dsl->mined_strings > 0 &&
           dsl->constraints.count == 0 && strcmp(settings->weights, "uniform") == 0 &&
           choose_bounds(dsl, settings, by_equivalence).size == 0;
}

/* Few tasks have the same constants, so the grammar worth keeping is the one without any. */
static const sunder_grammar *graft(sunder_planner *planner, const sunder_dsl *dsl,
                                   const sunder_dsl *extended, const sunder_type *type,
                                   const sunder_settings *settings)
{
    const sunder_grammar *stock =
        sunder_planner_compile(planner, dsl, type, settings, true, &(sunder_error){0});
    sunder_grammar_free(planner->graft);
    planner->graft = stock ? sunder_grammar_graft(stock, dsl, extended) : NULL;
    return planner->graft;
}

const sunder_grammar *sunder_planner_grammar_for(sunder_planner *planner, const char *dsl,
                                                 const sunder_examples *examples,
                                                 const sunder_settings *settings,
                                                 bool by_equivalence, sunder_error *error)
{
    const sunder_dsl *loaded = sunder_planner_dsl(planner, dsl, error);
    if (!loaded)
        return NULL;
    sunder_arena arena = {0};
    const sunder_dsl *extended = sunder_dsl_with_constants(loaded, examples, &arena);
    const sunder_grammar *grammar = NULL;
    if (suits_grafting(loaded, settings, by_equivalence))
        grammar = graft(planner, loaded, extended, examples->type, settings);
    if (!grammar)
        grammar = sunder_planner_compile(planner, extended, examples->type, settings,
                                         by_equivalence, error);
    sunder_arena_release(&arena);
    return grammar;
}

const sunder_grammar *sunder_planner_grammar(sunder_planner *planner, const char *dsl,
                                             const sunder_type *type,
                                             const sunder_settings *settings, bool by_equivalence,
                                             sunder_error *error)
{
    return sunder_planner_grammar_for(planner, dsl, &(sunder_examples){.type = type}, settings,
                                      by_equivalence, error);
}

sunder_split *sunder_plan_split(const sunder_grammar *grammar, const sunder_settings *settings,
                                uint32_t count)
{
    if (count <= 1)
        return NULL;
    switch (settings->division) {
    case SUNDER_DIVIDE_COUNT:
        return sunder_grammar_split(grammar, count, SUNDER_BALANCE_COUNT);
    case SUNDER_DIVIDE_PROBABILITY:
        return sunder_grammar_split(grammar, count, SUNDER_BALANCE_PROBABILITY);
    case SUNDER_DIVIDE_SQRT:
        return sunder_grammar_split(grammar, count, SUNDER_BALANCE_SQRT);
    case SUNDER_DIVIDE_DEFAULT:
    case SUNDER_DIVIDE_LEVELS:
        break;
    }
    if (sunder_complete_method(settings->search.method) == SUNDER_BUCKET)
        return NULL;
    bool samples = settings->search.method == SUNDER_SQRT;
    return sunder_grammar_split(grammar, count,
                                samples ? SUNDER_BALANCE_SQRT : SUNDER_BALANCE_COUNT);
}
