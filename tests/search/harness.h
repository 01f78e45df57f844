/* Runs searches for tests, and keeps what their listener hears. */
#pragma once

#include "search/search.h"

typedef struct heard_program {
    const char *text;
    sunder_cost cost;
    uint32_t passed;
} heard_program;

/* All zeros is an empty one. */
typedef struct transcript {
    SUNDER_VECTOR(heard_program) programs;
    bool pauses; /* ends the step at every program */
    sunder_arena arena;
} transcript;

void transcript_release(transcript *heard);

/* Without examples or a cost bound, and with ample memory. `heard` is NULL only to count. */
sunder_problem plain_problem(const sunder_grammar *grammar, sunder_method method,
                             transcript *heard);

typedef struct outcome {
    sunder_search_state state;
    uint64_t programs;
    sunder_cost floor;
    sunder_position position;
} outcome;

/* Searches to the end, or for `limit` programs, in steps of uneven allowance. `share` is NULL for
 * the whole grammar. */
outcome run_search(const sunder_problem *problem, const sunder_share *share, uint64_t limit);

/* Up to two arguments. */
typedef struct rule_sketch {
    uint32_t owner;
    uint32_t bits;
    uint32_t arity;
    uint32_t arguments[2];
} rule_sketch;

/* The head of the i-th rule is var<i>. Release with sunder_grammar_free. */
sunder_grammar *sketch_grammar(const rule_sketch *rules, uint32_t count);
