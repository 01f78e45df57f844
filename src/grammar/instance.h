/* Instantiating a polymorphic DSL: the ways to make a term of a given type. */
#pragma once

#include "lang/dsl.h"

/* Larger data types are lists nested deeper than any task's. */
#define SUNDER_MAX_TYPE_SIZE 16

/* An entry, applied to terms of these types. Types go by number. */
typedef struct sunder_instance {
    const sunder_dsl_entry *entry;
    uint32_t arity;
    uint32_t arguments[SUNDER_MAX_ARITY];
} sunder_instance;

typedef struct sunder_instances {
    const sunder_instance *items;
    size_t count;
} sunder_instances;

/* Type variables stand only for a fixed set of data types, so finitely many types are met. */
typedef struct sunder_instantiator sunder_instantiator;

/* For programs of `type`, whose inputs become entries too. See sunder_bounds for `type_size`. */
sunder_instantiator *sunder_instantiator_new(const sunder_dsl *dsl, const sunder_type *type,
                                             uint32_t type_size);
void sunder_instantiator_free(sunder_instantiator *instantiator);

/* `type` holds no variables. */
uint32_t sunder_type_number(sunder_instantiator *instantiator, const sunder_type *type);
const sunder_type *sunder_numbered_type(const sunder_instantiator *instantiator, uint32_t number);

/* Inputs first, then in the DSL's order; valid as long as the instantiator. It stops looking after
 * `limit` of them, or once the allowance is overdue. */
sunder_instances sunder_instances_of(sunder_instantiator *instantiator, uint32_t type,
                                     size_t limit);
