#include "cli/training_log.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "cli/output.h"
#include "task/record.h"

static void say_beginning(const sunder_training_report *report)
{
    sunder_say("%s: %zu parameters; %" PRIu64 " lessons from %" PRIu64 " tasks, in %.1f s",
               report->network, report->parameters, report->lessons, report->tasks,
               report->gathering_seconds);
    if (report->barren_tasks > 0)
        sunder_say("%s: %" PRIu64 " more tasks have solutions that it cannot learn from",
                   report->network, report->barren_tasks);
    if (report->step > 0)
        sunder_say("%s: going on after step %" PRIu64, report->network, report->step);
}

static void say_progress(const sunder_training_report *report)
{
    char validation[64] = "";
    if (!isnan(report->validation))
        snprintf(validation, sizeof validation, ", validation %.4g", report->validation);
    sunder_say("%s: step %" PRIu64 " of %" PRIu64 ", loss %.4g%s, %.1f s", report->network,
               report->step, report->steps, report->loss, validation, report->training_seconds);
}

void sunder_training_log_add(sunder_training_log *log, const sunder_training_report *report)
{
    const bool beginning =
        log->count == 0 || log->latest[log->count - 1].network != report->network;
    log->count += beginning;
    log->latest[log->count - 1] = *report;
    if (!log->invocation->options.quiet)
        (beginning ? say_beginning : say_progress)(report);
}

static void record_network(cJSON *networks, const sunder_training_report *report)
{
    const struct {
        const char *key;
        double number;
    } figures[] = {
        {"parameters", (double)report->parameters},
        {"tasks", (double)report->tasks},
        {"unusable_tasks", (double)report->barren_tasks},
        {"lessons", (double)report->lessons},
        {"steps", (double)report->steps},
        {"loss", report->loss},
        {"validation_loss", report->validation},
        {"data_seconds", report->gathering_seconds},
        {"training_seconds", report->training_seconds},
    };
    cJSON *record = cJSON_AddObjectToObject(networks, report->network);
    for (size_t i = 0; i < SUNDER_LENGTH(figures); i++)
        cJSON_AddNumberToObject(record, figures[i].key, figures[i].number);
}

/* For an option whose initial value `train` does not use. */
static void forget_unless_given(cJSON *record, const sunder_invocation *invocation,
                                const char *name)
{
    if (!sunder_invocation_gives(invocation, name))
        cJSON_ReplaceItemInObject(cJSON_GetObjectItem(record, "options"), name, cJSON_CreateNull());
}

sunder_exit sunder_training_log_conclude(const sunder_training_log *log, bool finished,
                                         uint32_t ranks)
{
    const sunder_options *options = &log->invocation->options;
    const double seconds = sunder_now() - log->started_at;
    if (!finished)
        sunder_say("interrupted; --resume goes on from here");
    else if (!options->quiet)
        sunder_say("%s is ready, after %.1f s", options->output, seconds);
    if (!options->json)
        return SUNDER_EXIT_DONE;

    cJSON *record = cJSON_CreateObject();
    cJSON_AddStringToObject(record, "status", finished ? "trained" : "interrupted");
    cJSON_AddStringToObject(record, "model", options->output);
    cJSON_AddNumberToObject(record, "seconds", seconds);
    cJSON_AddNumberToObject(record, "ranks", ranks);
    cJSON *networks = cJSON_AddObjectToObject(record, "networks");
    for (size_t i = 0; i < log->count; i++)
        if (log->latest[i].step == log->latest[i].steps)
            record_network(networks, &log->latest[i]);
    sunder_options_record(options, SUNDER_TRAIN, record);
    forget_unless_given(record, log->invocation, "type");
    forget_unless_given(record, log->invocation, "shape");
    sunder_buffer text = {0};
    sunder_record_finish(&text, record);
    return sunder_print(&text);
}
