#include "lang/primitive.h"

#include <string.h>

#include "base/spelling.h"
#include "lang/builtin.h"
#include "lang/interpret.h"
#include "lang/plugin/registry.h"

static bool is_same(const char *one, const char *other)
{
    return *one == *other && strcmp(one, other) == 0;
}

static const sunder_primitive *find_built_in(const char *name,
                                             bool (*matches)(const char *, const char *))
{
    static const sunder_primitive *const families[] = {
        sunder_deepcoder_primitives,    sunder_dreamcoder_primitives,
        sunder_higher_order_primitives, sunder_smt_bitvector_primitives,
        sunder_smt_integer_primitives,  sunder_smt_string_primitives,
        sunder_string_edit_primitives,  sunder_string_number_primitives,
        sunder_string_pick_primitives,  sunder_list_loop_primitives,
        sunder_list_number_primitives,  sunder_list_shape_primitives,
    };
    for (size_t i = 0; i < SUNDER_LENGTH(families); i++)
        for (const sunder_primitive *primitive = families[i]; primitive->name; primitive++)
            if (matches(name, primitive->name))
                return primitive;
    return NULL;
}

const sunder_primitive *sunder_primitive_find(const char *name)
{
    const sunder_primitive *built_in = find_built_in(name, is_same);
    return built_in ? built_in : sunder_import_find(name);
}

const sunder_primitive *sunder_primitive_resembling(const char *name)
{
    /* A shorter name is one slip from any operator. */
    return strlen(name) > 3 ? find_built_in(name, sunder_resembles) : NULL;
}

static const sunder_primitive *store(sunder_arena *arena, sunder_primitive primitive,
                                     const char *name, const char *type)
{
    primitive.name = sunder_arena_string(arena, name, strlen(name));
    primitive.type = sunder_arena_string(arena, type, strlen(type));
    return sunder_arena_copy(arena, &primitive, sizeof primitive);
}

const sunder_primitive *sunder_primitive_instance(sunder_arena *arena,
                                                  const sunder_primitive *original,
                                                  const char *name, const char *type,
                                                  sunder_sizes sizes)
{
    sunder_primitive instance = *original;
    instance.original = original;
    instance.sizes = sizes;
    return store(arena, instance, name, type);
}

SEMANTICS(run_body)
{
    sunder_value value;
    const bool defined = sunder_evaluate(machine, self->body, arguments, &value);
    if (defined)
        *result = value;
    return defined;
}

/* A lambda sees the arguments, and may outlive the call. */
SEMANTICS(run_body_with_lambda)
{
    const sunder_value *kept =
        sunder_arena_copy(machine->arena, arguments, self->arity * sizeof *arguments);
    return sunder_spend(machine, self->arity) && run_body(self, machine, kept, result);
}

static bool has_lambda(const sunder_term *term)
{
    for (uint32_t i = 0; i < term->count; i++)
        if (has_lambda(term->children[i]))
            return true;
    return term->kind == SUNDER_TERM_LAMBDA;
}

const sunder_primitive *sunder_primitive_define(sunder_arena *arena, const char *name,
                                                const char *type, uint32_t arity,
                                                const sunder_term *body)
{
    sunder_semantics *apply = arity > 0 && has_lambda(body) ? run_body_with_lambda : run_body;
    return store(arena, (sunder_primitive){.apply = apply, .arity = arity, .body = body}, name,
                 type);
}

sunder_value sunder_partial(sunder_arena *arena, const sunder_primitive *primitive,
                            const sunder_value *arguments, uint32_t count)
{
    sunder_closure *closure =
        sunder_arena_allocate(arena, sizeof *closure + count * sizeof *arguments);
    *closure = (sunder_closure){.primitive = primitive, .count = count};
    for (uint32_t i = 0; i < count; i++)
        closure->arguments[i] = arguments[i];
    return (sunder_value){.closure = closure};
}
