#include "grammar/scope.h"

#include <stdlib.h>
#include <string.h>

void sunder_scopes_init(sunder_scopes *scopes, const sunder_dsl *dsl,
                        sunder_instantiator *instantiator)
{
    *scopes = (sunder_scopes){.dsl = dsl, .instantiator = instantiator};
    sunder_table_intern(&scopes->numbers, "", 1);
    SUNDER_PUSH(&scopes->names, (sunder_names){0});
}

void sunder_scopes_release(sunder_scopes *scopes)
{
    sunder_table_release(&scopes->numbers);
    free(scopes->names.items);
    free(scopes->bound.items);
    free(scopes->found.items);
    sunder_arena_release(&scopes->arena);
}

static sunder_dsl_entry *new_entry(sunder_scopes *scopes, const char *name, double weight,
                                   sunder_term head)
{
    const sunder_dsl_entry entry = {.name = name,
                                    .term = sunder_arena_copy(&scopes->arena, &head, sizeof head),
                                    .weight = weight};
    return sunder_arena_copy(&scopes->arena, &entry, sizeof entry);
}

static const sunder_dsl_entry *bound_entry(sunder_scopes *scopes, uint32_t index)
{
    for (uint32_t i = (uint32_t)scopes->bound.count; i <= index; i++)
        SUNDER_PUSH(&scopes->bound,
                    new_entry(scopes, SUNDER_BOUND_NAME, scopes->dsl->bound_weight,
                              (sunder_term){.kind = SUNDER_TERM_BOUND, .index = i}));
    return scopes->bound.items[index];
}

static const sunder_dsl_entry *lambda_entry(sunder_scopes *scopes, uint32_t parameters)
{
    if (!scopes->lambdas[parameters])
        scopes->lambdas[parameters] =
            new_entry(scopes, SUNDER_LAMBDA_NAME, scopes->dsl->lambda_weight,
                      (sunder_term){.kind = SUNDER_TERM_LAMBDA, .parameters = parameters});
    return scopes->lambdas[parameters];
}

sunder_instances sunder_scope_instances(sunder_scopes *scopes, uint32_t scope, uint32_t type)
{
    const sunder_names names = scopes->names.items[scope];
    scopes->found.count = 0;
    for (uint32_t i = 0; i < names.count; i++)
        if (names.types[i] == type)
            SUNDER_PUSH(&scopes->found, (sunder_instance){.entry = bound_entry(scopes, i)});
    const sunder_type *wanted = sunder_numbered_type(scopes->instantiator, type);
    const uint32_t parameters = sunder_type_arity(wanted);
    if (parameters > 0 && parameters <= SUNDER_MAX_ARITY &&
        names.depth < scopes->dsl->lambda_depth) {
        const uint32_t body = sunder_type_number(scopes->instantiator, sunder_type_result(wanted));
        SUNDER_PUSH(&scopes->found, (sunder_instance){lambda_entry(scopes, parameters), 1, {body}});
    }
    return (sunder_instances){scopes->found.items, scopes->found.count};
}

uint32_t sunder_scope_inside(sunder_scopes *scopes, uint32_t outer, uint32_t type)
{
    const sunder_type *function = sunder_numbered_type(scopes->instantiator, type);
    const uint32_t parameters = sunder_type_arity(function);
    const sunder_names around = scopes->names.items[outer];
    const uint32_t count = parameters + around.count;
    uint32_t *key = SUNDER_ARENA_NEW(&scopes->arena, uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++)
        key[i] = i < parameters
                     ? sunder_type_number(scopes->instantiator,
                                          sunder_type_parameter(function, parameters - 1 - i))
                     : around.types[i - parameters];
    key[count] = around.depth + 1;
    const uint32_t number = sunder_table_intern(&scopes->numbers, key, (count + 1) * sizeof *key);
    if (number == scopes->names.count)
        SUNDER_PUSH(&scopes->names, (sunder_names){around.depth + 1, count, key});
    return number;
}
