#include "guide/data/repertoire.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OF_A_TYPE = 10000
};

static bool have_same_arguments(const sunder_instance *a, const sunder_instance *b)
{
    return a->arity == b->arity &&
           memcmp(a->arguments, b->arguments, a->arity * sizeof *a->arguments) == 0;
}

/* The square root keeps a lone primitive from crowding out the others in turn. */
static void weigh(sunder_repertoire *made, sunder_arena *arena)
{
    double *totals = SUNDER_ARENA_NEW(arena, double, made->count);
    double *even_totals = SUNDER_ARENA_NEW(arena, double, made->count);
    for (uint32_t i = 0; i < made->count; i++) {
        const sunder_instance *operation = &made->operations[i];
        uint32_t alike = 0;
        for (uint32_t j = 0; j < made->count; j++)
            alike += made->results[i] == made->results[j] &&
                     have_same_arguments(operation, &made->operations[j]);
        totals[i] = (i ? totals[i - 1] : 0) + operation->entry->weight;
        even_totals[i] = (i ? even_totals[i - 1] : 0) + operation->entry->weight / sqrt(alike);
        made->final_count += made->results[i] == 0;
        made->widest = SUNDER_MAX(made->widest, operation->arity);
    }
    made->totals = totals;
    made->even_totals = even_totals;
}

/* The instantiator's numbers of the types, in the order of ours. */
typedef SUNDER_VECTOR(uint32_t) type_numbers;

static uint32_t renumber(type_numbers *known, uint32_t number)
{
    for (uint32_t i = 0; i < known->count; i++)
        if (known->items[i] == number)
            return i;
    SUNDER_PUSH(known, number);
    return (uint32_t)known->count - 1;
}

const sunder_repertoire *sunder_repertoire_new(const sunder_dsl *dsl, const sunder_type *type,
                                               sunder_arena *arena)
{
    sunder_instantiator *instantiator = sunder_instantiator_new(dsl, type, dsl->type_size);
    type_numbers known = {0};
    SUNDER_VECTOR(sunder_instance) operations = {0};
    SUNDER_VECTOR(uint32_t) results = {0};
    sunder_repertoire made = {.widest = 1};
    renumber(&known, sunder_type_number(instantiator, sunder_type_result(type)));
    for (uint32_t i = 0; i < sunder_type_arity(type); i++)
        made.inputs[i] =
            renumber(&known, sunder_type_number(instantiator, sunder_type_parameter(type, i)));
    for (uint32_t result = 0; result < known.count; result++) {
        const sunder_instances found =
            sunder_instances_of(instantiator, known.items[result], MOST_OF_A_TYPE);
        for (size_t i = 0; i < found.count; i++) {
            sunder_instance operation = found.items[i];
            if (operation.entry->term->kind == SUNDER_TERM_INPUT)
                continue;
            operation.entry = sunder_arena_copy(arena, operation.entry, sizeof *operation.entry);
            for (uint32_t j = 0; j < operation.arity; j++)
                operation.arguments[j] = renumber(&known, operation.arguments[j]);
            SUNDER_PUSH(&operations, operation);
            SUNDER_PUSH(&results, result);
        }
    }
    made.type_count = (uint32_t)known.count;
    made.types = SUNDER_ARENA_NEW(arena, const sunder_type *, known.count);
    for (size_t i = 0; i < known.count; i++)
        made.types[i] = sunder_type_copy(arena, sunder_numbered_type(instantiator, known.items[i]));
    made.count = (uint32_t)operations.count;
    made.operations =
        sunder_arena_copy(arena, operations.items, made.count * sizeof *operations.items);
    made.results = sunder_arena_copy(arena, results.items, made.count * sizeof *results.items);
    weigh(&made, arena);
    free(known.items);
    free(operations.items);
    free(results.items);
    sunder_instantiator_free(instantiator);
    return sunder_arena_copy(arena, &made, sizeof made);
}

const sunder_instance *sunder_repertoire_draw(const sunder_repertoire *repertoire,
                                              sunder_random *random, bool evenly, bool final,
                                              uint32_t *result)
{
    const uint32_t index =
        sunder_random_index(random, evenly ? repertoire->even_totals : repertoire->totals,
                            final ? repertoire->final_count : repertoire->count);
    *result = repertoire->results[index];
    return &repertoire->operations[index];
}
