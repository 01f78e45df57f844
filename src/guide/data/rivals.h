/* The shortest programs of a grammar, which a longer one must not merely do the work of. */
#pragma once

#include "grammar/grammar.h"
#include "guide/data/inputs.h"

typedef struct sunder_rival {
    const sunder_term *term;
    uint32_t size;
    uint32_t calls; /* its nodes that have arguments */
} sunder_rival;

typedef struct sunder_rivals {
    const sunder_rival *items;
    uint32_t count;
} sunder_rivals;

/* Of the cheapest programs that use every input, those that differ on `probes`. They share leaves
 * with the grammar. */
sunder_rivals sunder_rivals_find(const sunder_grammar *grammar, const sunder_inputs *probes,
                                 sunder_arena *arena);

/* Whether one with fewer nodes than `size`, and fewer calls than `calls`, gives the outputs. */
bool sunder_rivals_beat(sunder_rivals rivals, uint32_t size, uint32_t calls,
                        const sunder_inputs *inputs, const sunder_type *type,
                        const sunder_value *outputs);
