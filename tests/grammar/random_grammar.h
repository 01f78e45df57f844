/* Small random grammars, and the plainest way to list a grammar's programs. Tests link
 * `random_grammar` from this folder's meson.build. */
#pragma once

#include "grammar/grammar.h"

/* Arities run from 0 to 3. Costs are not normalised; some are zero, and on odd seeds many tie.
 * No cycle is free, so finitely many programs lie under any cost. Every rule has a head of its
 * own, which prints but cannot be run or unpacked. It has a program, and is infinite exactly if
 * `recursive`. Release with sunder_grammar_free. */
sunder_grammar *random_grammar(uint64_t seed, bool recursive);

typedef struct listed_program {
    sunder_cost cost;
    const char *text;
    const uint32_t *rules; /* its derivation */
    uint32_t size;
} listed_program;

typedef struct program_list {
    SUNDER_VECTOR(listed_program) programs; /* by cost, then by text */
    sunder_arena arena;
} program_list;

/* Every program that costs at most `max_cost`. Release with program_list_release. */
program_list brute_force(const sunder_grammar *grammar, sunder_cost max_cost);
void program_list_release(program_list *list);

/* The cost of the `count`-th cheapest program, or of the dearest if there are fewer. */
sunder_cost brute_force_cost(const sunder_grammar *grammar, size_t count);
