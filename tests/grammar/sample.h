/* Compiled grammars for tests, and questions to ask of them. */
#pragma once

#include "grammar/compile.h"
#include "grammar/random_grammar.h"

typedef struct sample {
    const char *dsl;     /* a name, or a DSL's text if it starts with "("; NULL for deepcoder */
    const char *type;    /* NULL for list(int) -> list(int) */
    const char *weights; /* a name, or a file's text if it starts with "{"; NULL for uniform */
    uint64_t seed;
    sunder_bounds bounds;
} sample;

/* Fails the test if it does not compile. Release with sunder_grammar_free. */
sunder_grammar *compile_sample(sample wanted);
void assert_refused(sample wanted, const char *part_of_message);
void assert_count(sample wanted, const char *programs);

/* NULL if the list does not hold it. */
const listed_program *find_program(const program_list *list, const char *text);
void assert_same_programs(const program_list *a, const program_list *b);
void assert_normalised(const sunder_grammar *grammar);
void assert_near(double value, double expected, double tolerance);
