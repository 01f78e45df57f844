/* One text as a program to print, as one to run, and as a sketch. */
#include "guide/sketch/sketch.h"
#include "harness.h"
#include "task/call.h"

static void print_and_read_back(const char *text)
{
    sunder_arena arena = {0};
    sunder_error error = {0};
    sunder_buffer first = {0};
    sunder_buffer second = {0};
    const sunder_term *term = sunder_term_parse(&arena, text, &error);
    if (explained(term, &error)) {
        sunder_term_print(&first, term);
        term = sunder_term_parse(&arena, first.items, &error);
        assert(term);
        sunder_term_print(&second, term);
        assert(strcmp(first.items, second.items) == 0);
    }
    free(first.items);
    free(second.items);
    sunder_arena_release(&arena);
}

static void run(const char *text)
{
    static const char *const inputs[] = {"[3, -1, 4]", "2", "\"Zoë K. 42\""};
    const sunder_call_text call = {text, inputs, SUNDER_LENGTH(inputs), .max_steps = 10000};
    sunder_buffer value = {0};
    sunder_error error = {0};
    explained(sunder_call_evaluate(&call, &value, &error) == SUNDER_CALL_RETURNED, &error);
    free(value.items);
}

static void complete(const char *text)
{
    static sunder_planner *planner;
    static sunder_task *task;
    sunder_settings settings = usual_settings();
    settings.sketches = (sunder_sketches){{text}, 1};
    sunder_error error = {0};
    if (!strchr(text, '?') || !explained(sunder_sketches_check(&settings.sketches, &error), &error))
        return;
    if (!planner) {
        planner = sunder_planner_new();
        task = list_task();
    }
    const char *dsl = sunder_sketches_dsl(&settings.sketches, planner, task->examples.type);
    sunder_grammar *grammar =
        sunder_sketch_dsl_grammar(planner, dsl, &task->examples, &settings, true, &error);
    if (explained(grammar, &error))
        check_grammar(grammar);
    sunder_grammar_free(grammar);
}

void fuzz(const char *text, size_t size)
{
    (void)size;
    print_and_read_back(text);
    run(text);
    complete(text);
}
