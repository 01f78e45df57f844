#include "grammar/compile.h"

#include <math.h>
#include <stdlib.h>

#include "base/table.h"
#include "grammar/builder.h"
#include "grammar/instance.h"
#include "grammar/logarithm.h"
#include "grammar/one_typing.h"
#include "grammar/scope.h"
#include "grammar/size_bound.h"

/* Which terms the DSL admits at a place. */
enum layer {
    OUTER, /* all */
    INNER, /* those without an outermost primitive */
    LEAF,
};

/* What sets a non-terminal apart. It has no padding, so it serves as a key. */
typedef struct context {
    const sunder_dsl_entry *parent;
    uint32_t type;
    uint32_t position;
    uint32_t depth;
    uint32_t layer;
    uint64_t scope;
} context;

typedef struct compiler {
    const sunder_bounds *bounds;
    const sunder_weights *weights;
    double heaviest; /* of the DSL's weights, and at least 1 */
    bool has_outermost;
    sunder_instantiator *instantiator;
    sunder_scopes scopes;
    sunder_builder builder;
    sunder_table numbers;
    SUNDER_VECTOR(context) contexts; /* numbered by `numbers`, as are the non-terminals */
} compiler;

static uint32_t nonterminal_for(compiler *c, context wanted)
{
    const uint32_t number = sunder_table_intern(&c->numbers, &wanted, sizeof wanted);
    if (number == c->contexts.count) {
        SUNDER_PUSH(&c->contexts, wanted);
        const sunder_nonterminal nonterminal = {
            .type = sunder_numbered_type(c->instantiator, wanted.type),
            .parent = wanted.parent ? wanted.parent->name : NULL,
            .position = wanted.position,
            .depth = wanted.depth,
            .bound = c->scopes.names.items[wanted.scope].count,
            .scope = (uint32_t)wanted.scope,
        };
        sunder_builder_nonterminal(&c->builder, nonterminal);
    }
    return number;
}

static bool may_not_repeat(const compiler *c, const sunder_dsl_entry *entry)
{
    return c->bounds->no_repetition && entry->no_repetition;
}

static enum layer layer_below(const compiler *c, const sunder_dsl_entry *entry, uint32_t position)
{
    if (entry->leaf_arguments && position > 0)
        return LEAF;
    return c->has_outermost && !entry->outermost ? INNER : OUTER;
}

static context argument_context(compiler *c, context above, const sunder_instance *instance,
                                uint32_t position)
{
    const sunder_dsl_entry *entry = instance->entry;
    context below = {.type = instance->arguments[position],
                     .depth = sunder_depth_below(c->bounds, above.depth),
                     .layer = layer_below(c, entry, position),
                     .scope = above.scope};
    if (entry->term->kind == SUNDER_TERM_LAMBDA)
        below.scope = sunder_scope_inside(&c->scopes, (uint32_t)above.scope, above.type);
    if (may_not_repeat(c, entry) || sunder_weights_depend_on(c->weights, entry->name, position)) {
        below.parent = entry;
        below.position = position;
    }
    return below;
}

static bool is_within_bounds(const compiler *c, context place, const sunder_instance *instance)
{
    if (instance->entry == place.parent && may_not_repeat(c, instance->entry))
        return false;
    if (instance->entry->outermost && place.layer != OUTER)
        return false;
    return (instance->arity == 0 || place.layer != LEAF) &&
           sunder_depth_admits(c->bounds, place.depth, instance->entry->term, instance->arity);
}

/* The inputs' weight is for the data that a program works on. A leaf argument says how, and is
 * seldom an input. */
static sunder_cost cost_of(const compiler *c, context place, const sunder_dsl_entry *entry)
{
    const bool is_odd = place.layer == LEAF && entry->term->kind == SUNDER_TERM_INPUT;
    const sunder_cost own =
        sunder_cost_of_bits(sunder_log2(c->heaviest / (is_odd ? 1 : entry->weight)));
    const char *parent = place.parent ? place.parent->name : NULL;
    return SUNDER_MIN(own + sunder_weights_cost(c->weights, parent, place.position, entry->name),
                      SUNDER_COST_INFINITE);
}

static bool add_rules(compiler *c, uint32_t owner, sunder_instances instances, sunder_error *error)
{
    const context place = c->contexts.items[owner];
    if (!sunder_builder_has_room(&c->builder, instances.count, error))
        return false;
    for (size_t i = 0; i < instances.count; i++) {
        const sunder_instance *instance = &instances.items[i];
        uint32_t arguments[SUNDER_MAX_ARITY];
        const sunder_rule rule = {
            .head = instance->entry->term,
            .arguments = arguments,
            .arity = instance->arity,
            .cost = cost_of(c, place, instance->entry),
        };
        if (rule.cost == SUNDER_COST_INFINITE || !is_within_bounds(c, place, instance))
            continue;
        for (uint32_t j = 0; j < rule.arity; j++)
            arguments[j] = nonterminal_for(c, argument_context(c, place, instance, j));
        sunder_builder_rule(&c->builder, owner, rule);
    }
    return true;
}

/* Consumes the compiler. */
static sunder_grammar *expand(compiler *c, const sunder_type *type, sunder_error *error)
{
    nonterminal_for(
        c, (context){.type = sunder_type_number(c->instantiator, sunder_type_result(type))});
    bool fits = true;
    for (uint32_t next = 0; fits && next < c->contexts.count; next++) {
        const context place = c->contexts.items[next];
        const size_t room = sunder_most_rules() + 1 - c->builder.rules.count;
        fits = add_rules(c, next,
                         sunder_scope_instances(&c->scopes, (uint32_t)place.scope, place.type),
                         error) &&
               add_rules(c, next, sunder_instances_of(c->instantiator, place.type, room), error);
    }
    sunder_grammar *grammar = fits ? sunder_builder_finish(&c->builder, type) : NULL;
    sunder_builder_release(&c->builder);
    sunder_scopes_release(&c->scopes);
    sunder_instantiator_free(c->instantiator);
    sunder_table_release(&c->numbers);
    free(c->contexts.items);
    return grammar;
}

static bool holds_variable(const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_FUNCTION)
        return holds_variable(type->parameter) || holds_variable(type->result);
    return type->kind == SUNDER_TYPE_LIST ? holds_variable(type->element)
                                          : type->kind == SUNDER_TYPE_VARIABLE;
}

static bool check_types(const sunder_type *type, uint32_t type_size, sunder_error *error)
{
    if (holds_variable(type))
        return sunder_fail(error, "a program's type cannot hold a variable such as t0");
    return type_size <= SUNDER_MAX_TYPE_SIZE ||
           sunder_fail(error, "the type size is %u, above the limit of %d", type_size,
                       SUNDER_MAX_TYPE_SIZE);
}

static void survey(compiler *c, const sunder_dsl *dsl)
{
    c->heaviest = fmax(fmax(dsl->input_weight, 1), fmax(dsl->lambda_weight, dsl->bound_weight));
    for (uint32_t i = 0; i < dsl->count; i++) {
        c->heaviest = SUNDER_MAX(c->heaviest, dsl->entries[i].weight);
        c->has_outermost |= dsl->entries[i].outermost;
    }
}

sunder_grammar *sunder_grammar_compile(const sunder_dsl *dsl, const sunder_type *type,
                                       const sunder_bounds *bounds, const sunder_weights *weights,
                                       sunder_error *error)
{
    const uint32_t type_size = bounds->type_size ? bounds->type_size : dsl->type_size;
    if (!check_types(type, type_size, error) || !sunder_weights_check(weights, dsl, error))
        return NULL;
    compiler c = {.bounds = bounds,
                  .weights = weights,
                  .instantiator = sunder_instantiator_new(dsl, type, type_size)};
    survey(&c, dsl);
    sunder_scopes_init(&c.scopes, dsl, c.instantiator);
    sunder_grammar *grammar = expand(&c, type, error);
    if (!grammar)
        return NULL;
    sunder_weights_finish(weights, grammar);
    if (!bounds->every_typing)
        grammar = sunder_grammar_keep_one_typing(grammar, error);
    return grammar && bounds->size ? sunder_grammar_bound_size(grammar, bounds->size, true, error)
                                   : grammar;
}
