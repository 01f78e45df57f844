#include "grammar/instance.h"

#include <stdlib.h>

#include "base/allowance.h"
#include "base/table.h"
#include "lang/plugin/registry.h"

#define UNBOUND UINT32_MAX
#define SECONDS_TO_KEEP 1e-7 /* an instance that has been found */

typedef struct shape {
    uint32_t kind;
    uint32_t left;  /* element, parameter or width */
    uint32_t right; /* result */
} shape;

typedef struct ground_type {
    shape shape;
    const sunder_type *type;
    bool allowed;               /* as the value of a variable */
    sunder_instances instances; /* `items` is NULL until they are asked for */
} ground_type;

typedef struct binding {
    uint32_t variable;
    uint32_t type;
} binding;

struct sunder_instantiator {
    SUNDER_VECTOR(sunder_dsl_entry) entries;
    sunder_table shapes;
    SUNDER_VECTOR(ground_type) types; /* numbered by `shapes` */
    SUNDER_VECTOR(uint32_t) allowed;
    SUNDER_VECTOR(binding) bindings; /* for the entry at hand */
    SUNDER_VECTOR(sunder_instance) found;
    sunder_arena arena;
};

static const sunder_type *type_of_shape(sunder_instantiator *in, shape made)
{
    const ground_type *types = in->types.items;
    if (made.kind == SUNDER_TYPE_LIST)
        return sunder_list_type(&in->arena, types[made.left].type);
    if (made.kind == SUNDER_TYPE_FUNCTION)
        return sunder_function_type(&in->arena, types[made.left].type, types[made.right].type);
    if (made.kind == SUNDER_TYPE_BITVECTOR)
        return sunder_bitvector_type(&in->arena, made.left);
    if (made.kind == SUNDER_TYPE_OPAQUE)
        return sunder_opaque_type_at(made.left);
    if (made.kind == SUNDER_TYPE_STRING)
        return &sunder_string_type;
    return made.kind == SUNDER_TYPE_INT ? &sunder_int_type : &sunder_bool_type;
}

static uint32_t intern(sunder_instantiator *in, shape made)
{
    const uint32_t number = sunder_table_intern(&in->shapes, &made, sizeof made);
    if (number == in->types.count) {
        const ground_type ground = {.shape = made, .type = type_of_shape(in, made)};
        SUNDER_PUSH(&in->types, ground);
    }
    return number;
}

static uint32_t value_of(const sunder_instantiator *in, uint32_t variable)
{
    for (size_t i = 0; i < in->bindings.count; i++)
        if (in->bindings.items[i].variable == variable)
            return in->bindings.items[i].type;
    return UNBOUND;
}

/* Inside this file, `type` may also hold variables that are bound. */
uint32_t sunder_type_number(sunder_instantiator *instantiator, const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_VARIABLE)
        return value_of(instantiator, type->variable);
    shape made = {.kind = type->kind, .left = type->width};
    if (type->kind == SUNDER_TYPE_LIST) {
        made.left = sunder_type_number(instantiator, type->element);
    } else if (type->kind == SUNDER_TYPE_FUNCTION) {
        made.left = sunder_type_number(instantiator, type->parameter);
        made.right = sunder_type_number(instantiator, type->result);
    }
    return intern(instantiator, made);
}

const sunder_type *sunder_numbered_type(const sunder_instantiator *instantiator, uint32_t number)
{
    return instantiator->types.items[number].type;
}

/* Binds the variables of `pattern` so that it becomes `type`. */
static bool match(sunder_instantiator *in, const sunder_type *pattern, uint32_t type)
{
    const ground_type *ground = &in->types.items[type];
    if (pattern->kind == SUNDER_TYPE_VARIABLE) {
        const uint32_t value = value_of(in, pattern->variable);
        if (value != UNBOUND)
            return value == type;
        SUNDER_PUSH(&in->bindings, (binding){pattern->variable, type});
        return ground->allowed;
    }
    if (pattern->kind != ground->shape.kind)
        return false;
    if (pattern->kind == SUNDER_TYPE_FUNCTION)
        return match(in, pattern->parameter, ground->shape.left) &&
               match(in, pattern->result, ground->shape.right);
    return pattern->kind == SUNDER_TYPE_LIST ? match(in, pattern->element, ground->shape.left)
                                             : pattern->width == ground->shape.left;
}

static void add_free_variables(sunder_instantiator *in, const sunder_type *pattern)
{
    if (pattern->kind == SUNDER_TYPE_LIST) {
        add_free_variables(in, pattern->element);
    } else if (pattern->kind == SUNDER_TYPE_FUNCTION) {
        add_free_variables(in, pattern->parameter);
        add_free_variables(in, pattern->result);
    } else if (pattern->kind == SUNDER_TYPE_VARIABLE &&
               value_of(in, pattern->variable) == UNBOUND) {
        SUNDER_PUSH(&in->bindings, (binding){pattern->variable, in->allowed.items[0]});
    }
}

static bool has_room(const sunder_instantiator *in, size_t limit)
{
    return in->found.count < limit && sunder_claim_time(SECONDS_TO_KEEP * (double)in->found.count);
}

/* Adds an instance for each choice of the bindings from `next` on. */
static void add_instances(sunder_instantiator *in, sunder_instance instance, size_t next,
                          size_t limit)
{
    if (next < in->bindings.count) {
        for (size_t i = 0; i < in->allowed.count && has_room(in, limit); i++) {
            in->bindings.items[next].type = in->allowed.items[i];
            add_instances(in, instance, next + 1, limit);
        }
        return;
    }
    for (uint32_t i = 0; i < instance.arity; i++)
        instance.arguments[i] =
            sunder_type_number(in, sunder_type_parameter(instance.entry->type, i));
    SUNDER_PUSH(&in->found, instance);
}

/* Variables are never functions, so only one number of arguments can leave the wanted type. */
static void try_entry(sunder_instantiator *in, const sunder_dsl_entry *entry, uint32_t type,
                      size_t limit)
{
    const uint32_t most =
        entry->term->kind == SUNDER_TERM_PRIMITIVE ? entry->term->primitive->arity : 0;
    const uint32_t takes = sunder_type_arity(entry->type);
    const uint32_t left = sunder_type_arity(in->types.items[type].type);
    if (left > takes || takes - left > most)
        return;
    const sunder_instance instance = {.entry = entry, .arity = takes - left};
    const sunder_type *rest = entry->type;
    for (uint32_t i = 0; i < instance.arity; i++)
        rest = rest->result;
    in->bindings.count = 0;
    if (!match(in, rest, type))
        return;
    const size_t fixed = in->bindings.count;
    add_free_variables(in, entry->type);
    add_instances(in, instance, fixed, limit);
}

sunder_instances sunder_instances_of(sunder_instantiator *instantiator, uint32_t type, size_t limit)
{
    sunder_instantiator *in = instantiator;
    if (!in->types.items[type].instances.items) {
        in->found.count = 0;
        for (size_t i = 0; i < in->entries.count; i++)
            try_entry(in, &in->entries.items[i], type, limit);
        in->types.items[type].instances =
            (sunder_instances){sunder_arena_copy(&in->arena, in->found.items,
                                                 in->found.count * sizeof *in->found.items),
                               in->found.count};
    }
    return in->types.items[type].instances;
}

/* Lets variables stand for each data type that occurs in `type`, and says if it is one itself. */
static bool allow_parts(sunder_instantiator *in, uint32_t type)
{
    const shape parts = in->types.items[type].shape;
    if (in->types.items[type].allowed)
        return true;
    if (parts.kind == SUNDER_TYPE_FUNCTION) {
        allow_parts(in, parts.left);
        allow_parts(in, parts.right);
        return false;
    }
    if (parts.kind == SUNDER_TYPE_LIST && !allow_parts(in, parts.left))
        return false;
    in->types.items[type].allowed = true;
    SUNDER_PUSH(&in->allowed, type);
    return true;
}

static void allow_nested_lists(sunder_instantiator *in, sunder_type_kind scalar, uint32_t size)
{
    uint32_t type = intern(in, (shape){.kind = scalar});
    for (uint32_t i = 1; i < size; i++)
        type = intern(in, (shape){.kind = SUNDER_TYPE_LIST, .left = type});
    allow_parts(in, type);
}

static void add_input(sunder_instantiator *in, uint32_t index, const sunder_type *type,
                      double weight)
{
    const sunder_term input = {.kind = SUNDER_TERM_INPUT, .index = index};
    sunder_buffer name = {0};
    sunder_term_print(&name, &input);
    const sunder_dsl_entry entry = {.name = sunder_arena_string(&in->arena, name.items, name.count),
                                    .term = sunder_arena_copy(&in->arena, &input, sizeof input),
                                    .type = type,
                                    .weight = weight};
    SUNDER_PUSH(&in->entries, entry);
    free(name.items);
}

sunder_instantiator *sunder_instantiator_new(const sunder_dsl *dsl, const sunder_type *type,
                                             uint32_t type_size)
{
    sunder_instantiator *in = SUNDER_NEW(sunder_instantiator, 1);
    allow_nested_lists(in, SUNDER_TYPE_INT, type_size);
    allow_nested_lists(in, SUNDER_TYPE_BOOL, type_size);
    allow_parts(in, sunder_type_number(in, type));
    for (uint32_t i = 0; type->kind == SUNDER_TYPE_FUNCTION; i++, type = type->result)
        add_input(in, i, type->parameter, dsl->input_weight);
    for (uint32_t i = 0; i < dsl->count; i++)
        SUNDER_PUSH(&in->entries, dsl->entries[i]);
    return in;
}

void sunder_instantiator_free(sunder_instantiator *instantiator)
{
    free(instantiator->entries.items);
    free(instantiator->types.items);
    free(instantiator->allowed.items);
    free(instantiator->bindings.items);
    free(instantiator->found.items);
    sunder_table_release(&instantiator->shapes);
    sunder_arena_release(&instantiator->arena);
    free(instantiator);
}
