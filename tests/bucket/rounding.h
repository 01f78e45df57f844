#pragma once

#include "grammar/random_grammar.h"

/* A program's cost in whole bits, rule by rule, as bucket search counts it by default. */
static inline sunder_cost rounded_cost(const sunder_grammar *grammar, const listed_program *program)
{
    sunder_cost total = 0;
    for (uint32_t i = 0; i < program->size; i++) {
        sunder_cost bits = (grammar->rules[program->rules[i]].cost + SUNDER_BIT / 2) / SUNDER_BIT;
        total += SUNDER_MAX(bits, 1) * SUNDER_BIT;
    }
    return total;
}
