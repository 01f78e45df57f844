#include "lang/primitive.h"

#include <string.h>

#include "lang/builtin.h"

const sunder_primitive *sunder_primitive_find(const char *name)
{
    static const sunder_primitive *const families[] = {
        sunder_deepcoder_primitives,
        sunder_dreamcoder_primitives,
        sunder_higher_order_primitives,
    };
    for (size_t i = 0; i < SUNDER_LENGTH(families); i++)
        for (const sunder_primitive *primitive = families[i]; primitive->name; primitive++)
            if (strcmp(primitive->name, name) == 0)
                return primitive;
    return NULL;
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
