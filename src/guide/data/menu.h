/* The types of task that suit a DSL. */
#pragma once

#include "guide/data/options.h"
#include "lang/dsl.h"

typedef struct sunder_weighted_type {
    const sunder_type *type;
    double weight;
} sunder_weighted_type;

typedef SUNDER_VECTOR(sunder_weighted_type) sunder_menu;

/* Made of the types that the DSL's primitives take and give, the more often the heavier. Empty if
 * none can be drawn. The types live in the arena; release the rest with free(menu.items). */
sunder_menu sunder_menu_of(const sunder_dsl *dsl, sunder_program_shape shape, sunder_arena *arena);
