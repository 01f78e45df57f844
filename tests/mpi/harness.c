#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/interpret.h"
#include "search/plan.h"
#include "search/search.h"
#include "testing.h"

enum {
    EXAMPLES = 3,
    LENGTH = 5,
};

typedef int64_t rows[EXAMPLES][LENGTH];

static const rows inputs = {{3, -1, 4, 1, -5}, {9, 2, -6, 5, 3}, {-8, 7, 0, 11, 6}};

static sunder_value list_of(sunder_arena *arena, const int64_t *row)
{
    sunder_list *list = SUNDER_ARENA_NEW(arena, sunder_list, 1);
    *list = (sunder_list){LENGTH, sunder_arena_copy(arena, row, LENGTH * sizeof *row)};
    return (sunder_value){.list = list};
}

/* Has the outputs of `program` where `outputs` is NULL. Its last example is also its test. */
static sunder_task *new_task(const rows given, const rows outputs, const char *program)
{
    sunder_task *task = SUNDER_NEW(sunder_task, 1);
    sunder_arena *arena = &task->arena;
    sunder_example *examples = SUNDER_ARENA_NEW(arena, sunder_example, EXAMPLES);
    sunder_error error;
    for (int i = 0; i < EXAMPLES; i++) {
        const sunder_value input = list_of(arena, given[i]);
        examples[i].inputs = sunder_arena_copy(arena, &input, sizeof input);
        sunder_machine machine = {.arena = arena, .steps = SUNDER_STEP_LIMIT};
        if (outputs)
            examples[i].output = list_of(arena, outputs[i]);
        else
            assert_true(sunder_evaluate(&machine, sunder_term_parse(arena, program, &error),
                                        examples[i].inputs, &examples[i].output));
    }
    const sunder_type *type = sunder_type_parse(arena, "list(int) -> list(int)", &error);
    task->name = "task";
    task->examples = (sunder_examples){type, examples, EXAMPLES, 0};
    task->tests = (sunder_examples){type, &examples[EXAMPLES - 1], 1, 0};
    return task;
}

sunder_task *task_for(const char *program)
{
    return new_task(inputs, NULL, program);
}

sunder_task *impossible_task(void)
{
    static const rows outputs = {{3, -1, 4, 1, -5}, {977, 13, -401, 59, 7}, {1, 883, 2, -619, 3}};
    return new_task(inputs, outputs, NULL);
}

sunder_task *contradictory_task(void)
{
    static const rows repeating = {{1}, {2}, {1}};
    return new_task(repeating, inputs, NULL);
}

sunder_settings plain_settings(sunder_method method, uint32_t size)
{
    return (sunder_settings){
        .dsl = "deepcoder",
        .weights = "uniform",
        .bounds = {.size = size},
        .search = {.method = method,
                   .memory = (size_t)256 << 20,
                   .max_cost = SUNDER_COST_INFINITE,
                   .cost_unit = SUNDER_BIT},
    };
}

static void list_programs(outcome *kept, const sunder_answer *answers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(kept->programs);
        snprintf(kept->programs + used, sizeof kept->programs - used, "%s\n", answers[i].program);
    }
}

void keep_outcome(void *ticket, const sunder_task *task, const sunder_result *result)
{
    (void)task;
    outcome *kept = ticket;
    kept->calls++;
    kept->result = *result;
    snprintf(kept->message, sizeof kept->message, "%s", result->message ? result->message : "");
    snprintf(kept->checkpoint, sizeof kept->checkpoint, "%s",
             result->checkpoint ? result->checkpoint : "");
    list_programs(kept, result->solutions, result->solution_count);
    kept->has_partial = result->partial != NULL;
    if (result->solution_count)
        kept->best = result->solutions[0];
    else if (result->partial)
        kept->best = *result->partial;
}

void finish_all(sunder_coordinator *coordinator)
{
    while (sunder_coordinator_unfinished(coordinator))
        sunder_coordinator_step(coordinator);
}

outcome solve(sunder_coordinator *coordinator, sunder_task *task, const sunder_settings *settings)
{
    outcome kept = {0};
    sunder_coordinator_submit(coordinator, task, settings, &kept);
    finish_all(coordinator);
    assert_int_equal(kept.calls, 1);
    return kept;
}

outcome go_on(sunder_coordinator *coordinator, sunder_task *task, const sunder_settings *settings,
              const char *checkpoint, int steps)
{
    outcome kept = {0};
    sunder_error error;
    if (checkpoint)
        assert_true(
            sunder_coordinator_resume(coordinator, task, settings, checkpoint, &kept, &error));
    else
        sunder_coordinator_submit(coordinator, task, settings, &kept);
    while (steps-- && !kept.calls)
        sunder_coordinator_step(coordinator);
    sunder_coordinator_cancel(coordinator, &kept);
    finish_all(coordinator);
    return kept;
}

typedef struct collection {
    sunder_arena *arena;
    SUNDER_VECTOR(sunder_answer) answers;
} collection;

static bool collect(void *context, const sunder_find *find)
{
    collection *all = context;
    if (find->passed < EXAMPLES)
        return true;
    sunder_buffer text = {0};
    sunder_term_print(&text, find->program);
    const char *program = sunder_arena_string(all->arena, text.items, text.count);
    SUNDER_PUSH(&all->answers, (sunder_answer){.program = program, .cost = find->cost});
    free(text.items);
    return true;
}

static int cheaper(const void *left, const void *right)
{
    const sunder_answer *a = left;
    const sunder_answer *b = right;
    if (a->cost == b->cost)
        return strcmp(a->program, b->program);
    return a->cost < b->cost ? -1 : 1;
}

outcome search_directly(sunder_task *task, const sunder_settings *settings)
{
    sunder_error error;
    sunder_planner *planner = sunder_planner_new();
    collection all = {.arena = &task->arena};
    const sunder_problem problem = {sunder_planner_grammar(planner, settings->dsl,
                                                           task->examples.type, settings, false,
                                                           &error),
                                    task->examples, settings->search, collect, .context = &all};
    sunder_search *search = sunder_search_new(&problem, &(sunder_share){.count = 1}, &error);
    while (sunder_search_step(search, UINT64_MAX) == SUNDER_SEARCH_RUNNING)
        continue;

    outcome kept = {.result.programs = sunder_search_programs(search)};
    if (all.answers.count)
        qsort(all.answers.items, all.answers.count, sizeof(sunder_answer), cheaper);
    list_programs(&kept, all.answers.items,
                  SUNDER_MIN(all.answers.count, settings->search.solutions));
    free(all.answers.items);
    sunder_search_free(search);
    sunder_planner_free(planner);
    sunder_task_free(task);
    return kept;
}
