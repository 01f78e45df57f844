#include "guide/data/generator.h"

#include <inttypes.h>
#include <stdlib.h>

#include "constraint/constrain.h"
#include "constraint/filter.h"
#include "guide/data/dead_code.h"
#include "guide/data/line.h"
#include "guide/data/menu.h"
#include "guide/data/quality.h"
#include "guide/data/rivals.h"
#include "task/mining/constants.h"

enum {
    TRIES = 12,          /* at one type and size, lest the easy ones crowd out the rest */
    MOST_FAILURES = 600, /* of those rounds, before the first task */
    HOPELESS = 24,       /* failures of a type and size that has never given one */
    WASTEFUL = 4,        /* rounds for each task */
    ROUNDS_A_TYPE = 4,   /* so that whoever needs its grammar seldom has to compile it anew */
    PROBES = 12,
};

static const sunder_span default_sizes[] = {
    [SUNDER_SHAPE_TREE] = {true, 2, 12},
    [SUNDER_SHAPE_LINE] = {true, 1, 14},
};

/* What it takes to make tasks of one type. It is made when first needed. */
typedef struct workshop {
    sunder_grammar *grammar;
    const sunder_sized *sized;           /* for trees */
    const sunder_repertoire *repertoire; /* for lines */
    sunder_rivals rivals;
    struct {
        uint32_t failures;
        bool fruitful;
    } sizes[SUNDER_MAX_GENERATED_SIZE + 1];
} workshop;

struct sunder_generator {
    const sunder_dsl *dsl;
    const sunder_dsl *language; /* see sunder_tree_language */
    sunder_generator_options options;
    bool is_restricted; /* not every well-typed program is the DSL's */
    sunder_random random;
    sunder_menu menu;
    double *totals;      /* the running sums of its weights */
    workshop *workshops; /* for its types */
    uint32_t chosen;     /* from the menu */
    uint64_t rounds;
    uint64_t successes; /* among those */
    sunder_homogenizer homogenizer;
    sunder_weights *weights;
    sunder_planner *planner;
    sunder_derivation derivation;
    sunder_arena arena;

    sunder_inputs inputs;
    sunder_example examples[SUNDER_MAX_GENERATED_EXAMPLES];
    sunder_sample sample;
    sunder_arena scratch; /* for one try */
};

static bool is_restricted(const sunder_dsl *dsl, sunder_program_shape shape)
{
    bool restricted = false;
    for (size_t i = 0; i < dsl->constraints.count; i++)
        restricted |= !dsl->constraints.items[i].redundant;
    if (shape == SUNDER_SHAPE_TREE)
        return restricted || dsl->size;
    for (uint32_t i = 0; i < dsl->count; i++)
        restricted |= dsl->entries[i].outermost || dsl->entries[i].leaf_arguments;
    return restricted || dsl->size || dsl->depth || dsl->variable_depth;
}

static void draw_inputs(sunder_generator *g, const sunder_generator_options *options,
                        const sunder_type *type)
{
    sunder_arena_reset(&g->scratch);
    g->inputs.options = options;
    g->inputs.random = &g->random;
    g->inputs.arena = &g->scratch;
    sunder_inputs_draw(&g->inputs, type);
}

/* Each probe has a style of its own, so that programs that differ show it somewhere. */
static sunder_rivals find_rivals(sunder_generator *g, const sunder_grammar *grammar)
{
    const sunder_generator_options broad = {.examples = {true, 1, 1}};
    draw_inputs(g, &broad, grammar->type);
    sunder_inputs probes = g->inputs;
    for (; probes.count < PROBES; probes.count++) {
        sunder_inputs_draw(&g->inputs, grammar->type);
        for (uint32_t i = 0; i < probes.arity; i++)
            probes.rows[probes.count][i] = g->inputs.rows[0][i];
    }
    return sunder_rivals_find(grammar, &probes, &g->arena);
}

static bool open_workshop(sunder_generator *g, workshop *w, const sunder_type *type,
                          sunder_error *error)
{
    const sunder_bounds bounds = {.depth = g->dsl->depth, .variable_depth = g->dsl->variable_depth};
    w->grammar = sunder_grammar_constrained(g->language, type, bounds, SUNDER_PRUNE_BY_VALUE,
                                            g->weights, error);
    if (!w->grammar)
        return false;
    if (g->options.shape == SUNDER_SHAPE_TREE)
        w->sized = sunder_sized_new(w->grammar, (uint32_t)g->options.size.most, &g->arena);
    else
        w->repertoire = sunder_repertoire_new(g->dsl, type, &g->arena);
    w->rivals = find_rivals(g, w->grammar);
    return true;
}

sunder_generator *sunder_generator_new(const sunder_dsl *dsl,
                                       const sunder_generator_options *options, uint64_t seed,
                                       uint64_t stream, sunder_error *error)
{
    if (!sunder_generator_options_check(dsl, options, error))
        return NULL;
    sunder_generator *g = SUNDER_NEW(sunder_generator, 1);
    g->dsl = dsl;
    g->language = sunder_tree_language(dsl, &g->arena);
    g->options = *options;
    g->options.size = options->size.given ? options->size : default_sizes[options->shape];
    g->is_restricted = is_restricted(dsl, options->shape);
    g->random = sunder_random_stream(seed, stream);
    g->homogenizer.salients = options->salients;
    g->weights = sunder_weights_load("uniform", 0, error);
    g->planner = sunder_planner_new();
    if (options->type)
        SUNDER_PUSH(&g->menu, (sunder_weighted_type){options->type, 1});
    else
        g->menu = sunder_menu_of(dsl, options->shape, &g->arena);
    g->workshops = SUNDER_NEW(workshop, g->menu.count);
    g->totals = SUNDER_ARENA_NEW(&g->arena, double, g->menu.count);
    for (size_t i = 0; i < g->menu.count; i++)
        g->totals[i] = (i ? g->totals[i - 1] : 0) + g->menu.items[i].weight;
    if (g->menu.count > 0)
        return g;
    sunder_fail(error, "no primitive of %s takes and gives values that can be drawn", dsl->name);
    sunder_generator_free(g);
    return NULL;
}

void sunder_generator_free(sunder_generator *generator)
{
    if (!generator)
        return;
    for (size_t i = 0; i < generator->menu.count; i++)
        sunder_grammar_free(generator->workshops[i].grammar);
    free(generator->workshops);
    free(generator->menu.items);
    free(generator->derivation.items);
    sunder_weights_free(generator->weights);
    sunder_planner_free(generator->planner);
    sunder_arena_release(&generator->arena);
    sunder_arena_release(&generator->scratch);
    free(generator);
}

static bool has_constants_of(const sunder_dsl *dsl, const sunder_term *term)
{
    bool found = term->kind != SUNDER_TERM_LITERAL;
    for (const sunder_dsl_entry *entry = dsl->entries; !found && entry < dsl->entries + dsl->count;
         entry++)
        found = entry->term->kind == SUNDER_TERM_LITERAL &&
                sunder_type_equal(entry->type, term->literal.type) &&
                sunder_value_equal(entry->type, entry->term->literal.value, term->literal.value);
    for (uint32_t i = 0; found && i < term->count; i++)
        found = has_constants_of(dsl, term->children[i]);
    return found;
}

/* Whether `solve` could give this very solution. */
static bool is_within_reach(sunder_generator *g)
{
    const sunder_sample *sample = &g->sample;
    if (!g->is_restricted)
        return has_constants_of(g->dsl, sample->solution) ||
               has_constants_of(sunder_dsl_with_constants(g->dsl, &sample->examples, &g->scratch),
                                sample->solution);
    const sunder_grammar *grammar =
        sunder_sample_derive(sample, g->dsl, g->planner, false, &g->derivation);
    sunder_filter *filter = grammar ? sunder_filter_new(grammar) : NULL;
    const bool admitted =
        filter ? sunder_filter_admits(filter, g->derivation.items) : grammar != NULL;
    sunder_filter_free(filter);
    return admitted;
}

static bool is_good(sunder_generator *g, const workshop *w, uint32_t size,
                    const sunder_value *outputs)
{
    const sunder_inputs *inputs = &g->inputs;
    const sunder_type *type = sunder_type_result(w->grammar->type);
    for (uint32_t i = 0; i < inputs->count; i++)
        g->examples[i] = (sunder_example){inputs->rows[i], outputs[i]};
    g->sample.examples = (sunder_examples){w->grammar->type, g->examples, .count = inputs->count};
    return sunder_outputs_are_varied(type, outputs, inputs->count) &&
           sunder_inputs_all_matter(g->sample.solution, inputs, type, outputs) &&
           !sunder_rivals_beat(w->rivals, w->sized ? size : UINT32_MAX,
                               w->sized ? UINT32_MAX : size, inputs, type, outputs) &&
           is_within_reach(g);
}

static bool try_tree(sunder_generator *g, const workshop *w, uint32_t size)
{
    sunder_value outputs[SUNDER_MAX_GENERATED_EXAMPLES];
    sunder_node *root = sunder_tree_draw(w->grammar, w->sized, size, &g->inputs, outputs);
    if (!root || sunder_tree_has_dead_code(root, w->grammar, &g->inputs, outputs))
        return false;
    g->sample = (sunder_sample){.solution = &root->term};
    return is_good(g, w, size, outputs);
}

static bool try_line(sunder_generator *g, const workshop *w, uint32_t size)
{
    return sunder_line_draw(w->repertoire, size, &g->inputs, &g->sample) &&
           is_good(g, w, size, g->sample.variables[g->inputs.arity + size - 1].values);
}

static bool try_size(sunder_generator *g, const workshop *w, uint32_t size)
{
    if (w->sized && (size < sunder_type_arity(w->grammar->type) ||
                     !sunder_sized_exists(w->sized, SUNDER_START, size)))
        return false;
    for (uint32_t tries = 0; tries < TRIES; tries++) {
        draw_inputs(g, &g->options, w->grammar->type);
        if (w->sized ? try_tree(g, w, size) : try_line(g, w, size))
            return true;
    }
    return false;
}

/* In a small DSL most types and sizes have no good task, and would take nearly all the time. */
static bool play_round(sunder_generator *g, workshop *w, uint32_t size)
{
    const bool is_wasteful = g->successes > 0 && g->rounds > WASTEFUL * g->successes;
    if (is_wasteful && !w->sizes[size].fruitful && w->sizes[size].failures >= HOPELESS)
        return false;
    if (!try_size(g, w, size)) {
        w->sizes[size].failures++;
        return false;
    }
    g->successes++;
    w->sizes[size].fruitful = true;
    return true;
}

const sunder_sample *sunder_generator_next(sunder_generator *generator, sunder_error *error)
{
    sunder_generator *g = generator;
    const sunder_span sizes = g->options.size;
    while (g->successes > 0 || g->rounds < MOST_FAILURES) {
        if (g->rounds++ % ROUNDS_A_TYPE == 0)
            g->chosen = sunder_random_index(&g->random, g->totals, (uint32_t)g->menu.count);
        workshop *w = &g->workshops[g->chosen];
        if (!w->grammar && !open_workshop(g, w, g->menu.items[g->chosen].type, error))
            return NULL;
        const int64_t size = sunder_random_between(&g->random, sizes.least, sizes.most);
        if (!play_round(g, w, (uint32_t)size) ||
            !sunder_homogenizer_keeps(&g->homogenizer, &g->sample, &g->random))
            continue;
        if (w->sized && g->options.wants_statements)
            sunder_sample_add_statements(&g->sample, &g->scratch);
        return &g->sample;
    }
    sunder_fail(error,
                "%s gives no good task%s%s with a program of size %" PRId64 "..%" PRId64
                ": one must use every input, give varied outputs and have no shorter equal",
                g->dsl->name, g->options.type ? " of type " : "",
                g->options.type ? sunder_type_text(&g->scratch, g->options.type) : "", sizes.least,
                sizes.most);
    return NULL;
}

const sunder_homogenizer *sunder_generator_homogenizer(const sunder_generator *generator)
{
    return &generator->homogenizer;
}
