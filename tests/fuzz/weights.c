/* A weights file, and the grammar that it weighs. */
#include "harness.h"

static void compile(const sunder_weights *weights)
{
    static sunder_dsl *dsl;
    static sunder_task *task;
    sunder_error error = {0};
    if (!dsl) {
        dsl = sunder_dsl_parse("small", "(primitives SORT REVERSE TAKE LENGTH MAP[**2])", &error);
        task = list_task();
    }
    sunder_grammar *grammar =
        sunder_grammar_compile(dsl, task->examples.type, &(sunder_bounds){0}, weights, &error);
    if (explained(grammar, &error))
        check_grammar(grammar);
    sunder_grammar_free(grammar);
}

void fuzz(const char *text, size_t size)
{
    (void)size;
    sunder_error error = {0};
    sunder_weights *weights = sunder_weights_parse("input", text, &error);
    if (explained(weights, &error))
        compile(weights);
    sunder_weights_free(weights);
}
