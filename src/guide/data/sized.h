/* Drawing a grammar's rules given the size of the program that they are to derive. Each program of
 * that size is then as likely, against the others, as the grammar makes it. */
#pragma once

#include "base/random.h"
#include "grammar/grammar.h"

typedef struct sunder_sized sunder_sized;

/* The rules of one non-terminal that have the same arguments, so that one can replace another. */
typedef struct sunder_family {
    const struct sunder_tail *arguments;
    const sunder_rule **rules;
    double *totals; /* the running sums of their probabilities */
    uint32_t count;
} sunder_family;

/* Borrows the grammar, and keeps all else in the arena. */
const sunder_sized *sunder_sized_new(const sunder_grammar *grammar, uint32_t largest,
                                     sunder_arena *arena);

bool sunder_sized_exists(const sunder_sized *sized, uint32_t nonterminal, uint32_t size);

/* The root's family in a program of a size that exists, and the sizes of its arguments. */
const sunder_family *sunder_sized_draw(const sunder_sized *sized, sunder_random *random,
                                       uint32_t nonterminal, uint32_t size, uint32_t *sizes);

static inline const sunder_rule *sunder_family_draw(const sunder_family *family,
                                                    sunder_random *random)
{
    return family->rules[sunder_random_index(random, family->totals, family->count)];
}
