/* The content of a weights file. */
#pragma once

#include "grammar/grammar.h"

#define SUNDER_ANY_POSITION UINT32_MAX

typedef struct sunder_weight {
    const char *name;
    sunder_cost cost;
} sunder_weight;

/* The weights at the top of the file, or those of one context. */
typedef struct sunder_weight_section {
    const char *place;  /* of a context, for messages: "contexts[2]" */
    const char *parent; /* NULL at the top */
    uint32_t position;
    sunder_weight *weights; /* sorted by name */
    size_t count;
    bool has_default;
    sunder_cost default_cost;
} sunder_weight_section;

/* All zeros gives everything the same weight. */
typedef struct sunder_weight_table {
    sunder_weight_section top;
    sunder_weight_section *contexts; /* sorted by parent and position */
    size_t context_count;
    sunder_arena arena;
} sunder_weight_table;

/* Release table->arena, also after a failure. */
bool sunder_weight_table_parse(sunder_weight_table *table, const char *text, sunder_error *error);

/* Both return NULL if there is none. */
const sunder_weight_section *sunder_weight_table_find(const sunder_weight_table *table,
                                                      const char *parent, uint32_t position);
const sunder_cost *sunder_weight_section_find(const sunder_weight_section *section,
                                              const char *name);
