/* time-prediction MODEL TASKS… predicts each task's weights once for each refinement, on the
 * grammar that it is used with, and prints the median and the longest processor time as JSON. */
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/file.h"
#include "guide/learner.h"
#include "guide/rules/predictor.h"
#include "suite/reader.h"

typedef SUNDER_VECTOR(double) timings;

static sunder_error error;

static void require(bool success)
{
    if (success)
        return;
    (void)fprintf(stderr, "time-prediction: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, timings seconds)
{

    qsort(seconds.items, seconds.count, sizeof *seconds.items, compare);
    printf(", \"%s\": {\"median\": %.6f, \"longest\": %.6f}", name,
           seconds.items[seconds.count / 2], seconds.items[seconds.count - 1]);
    free(seconds.items);
}

int main(int count, char **words)
{
    require(count > 2 || sunder_fail(&error, "give a model's file, then files of tasks"));
    sunder_buffer bytes = {0};
    require(sunder_read_bytes(words[1], SIZE_MAX / 2, &bytes, &error));
    sunder_archive *model = sunder_archive_parse(bytes.items, bytes.count, &error);
    require(model);
    sunder_learner *learner = sunder_learner_load(&sunder_rules_network, model, &error);
    sunder_tape tape;
    require(learner && sunder_tape_open(&tape, SUNDER_TAPE_FORWARD, &error));
    const char *dsl = sunder_archive_note(model, SUNDER_NOTE_DSL);
    require(dsl || sunder_fail(&error, "the model names no DSL"));

    sunder_planner *planner = sunder_planner_new();
    sunder_reader *reader = sunder_reader_new((const char *const *)words + 2, (size_t)count - 2);
    timings seconds[2] = {0};
    for (sunder_reading reading; sunder_reader_next(reader, &reading);) {
        error = reading.error;
        require(reading.task);
        for (int i = SUNDER_REFINE_LITTLE; i <= SUNDER_REFINE_BY_PARENT; i++) {
            const sunder_grammar *grammar = sunder_planner_grammar_for(
                planner, dsl, &reading.task->examples, &(sunder_settings){.weights = "uniform"},
                i == SUNDER_REFINE_LITTLE, &error);
            require(grammar);
            const double start = sunder_cpu_time();
            sunder_guided guided =
                sunder_predict(learner->network, &tape, grammar, &reading.task->examples, i);
            SUNDER_PUSH(&seconds[i], sunder_cpu_time() - start);
            sunder_guided_release(&guided);
        }
        sunder_task_free(reading.task);
    }
    sunder_fail(&error, "there are no tasks");
    require(seconds[0].items && seconds[1].items);
    printf("{\"tasks\": %zu", seconds[0].count);
    report("bucket", seconds[SUNDER_REFINE_LITTLE]);
    report("heap", seconds[SUNDER_REFINE_BY_PARENT]);
    puts("}");

    sunder_reader_free(reader);
    sunder_planner_free(planner);
    sunder_tape_release(&tape);
    sunder_learner_free(learner);
    sunder_archive_free(model);
    free(bytes.items);
    return EXIT_SUCCESS;
}
