#include "harness.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "options/options.h"
#include "search/plan.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* No room to spare, so that reading past the NUL is caught. */
    char *text = SUNDER_NEW(char, size + 1);
    memcpy(text, bytes, size);
    fuzz(text, size);
    free(text);
    return 0;
}

const char *file_of(const char *bytes, size_t size)
{
    static int file;
    static char path[32];
    if (!*path) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    const bool written =
        pwrite(file, bytes, size, 0) == (ssize_t)size && ftruncate(file, (off_t)size) == 0;
    assert(written);
    return path;
}

sunder_task *list_task(void)
{
    static const char text[] = "{\"examples\": [{\"inputs\": [[3, -1, 4]], \"output\": [3, -1, 4]},"
                               "{\"inputs\": [[2, 7]], \"output\": [41, -977, 5, 613]},"
                               "{\"inputs\": [[]], \"output\": [89, 2]}]}";
    return sunder_task_parse(text, "task", NULL, &(sunder_error){0});
}

sunder_settings usual_settings(void)
{
    sunder_options options = sunder_options_initial(SUNDER_SOLVE);
    const char *notice = NULL;
    sunder_options_settle(&options, &notice, &(sunder_error){0});
    return options.settings;
}

const sunder_grammar *list_grammar(const char *dsl)
{
    static sunder_planner *planner;
    static sunder_task *task;
    if (!planner) {
        planner = sunder_planner_new();
        task = list_task();
    }
    const sunder_settings settings = usual_settings();
    return sunder_planner_grammar(planner, dsl, task->examples.type, &settings, true,
                                  &(sunder_error){0});
}

void check_grammar(const sunder_grammar *grammar)
{
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        assert(grammar->rules[i].cost >= 0 && grammar->rules[i].cost < SUNDER_COST_INFINITE);
    sunder_buffer packed = {0};
    sunder_grammar_pack(&packed, grammar);
    sunder_cursor in = {packed.items, packed.items + packed.count};
    sunder_grammar *copy = sunder_grammar_unpack(&in);
    assert(in.next == in.end && copy->rule_count == grammar->rule_count);
    sunder_grammar_free(copy);
    free(packed.items);
}

void check_task(const sunder_task *task)
{
    sunder_arena arena = {0};
    sunder_buffer packed = {0};
    sunder_examples_pack(&packed, &task->examples);
    sunder_cursor in = {packed.items, packed.items + packed.count};
    const sunder_examples copy = sunder_examples_unpack(&in, &arena);
    assert(in.next == in.end && copy.count == task->examples.count);
    assert(sunder_type_equal(copy.type, task->examples.type));
    free(packed.items);
    sunder_arena_release(&arena);
    if (task->grammar)
        check_grammar(task->grammar);
}
