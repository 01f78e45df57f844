/* time-proposals TASKS… reads the proposals beside each SyGuS file and weighs its grammar for
 * bucket search, once, and prints the processor time that each took. */
#include <stdio.h>

#include "base/clock.h"
#include "guide/proposals/read.h"
#include "guide/proposals/weigh.h"
#include "suite/reader.h"

static void report(const sunder_task *task)
{
    const double start = sunder_cpu_time();
    sunder_proposals proposals =
        sunder_proposals_read(task->grammar, task->completions.texts, task->completions.count);
    sunder_guided guided =
        sunder_proposals_weigh(task->grammar, &proposals, (sunder_weighing){.merging = true});
    printf("%.3f ms, %u rules: %s\n", 1000 * (sunder_cpu_time() - start),
           guided.grammar->rule_count, task->name);
    sunder_guided_release(&guided);
    sunder_arena_release(&proposals.arena);
}

int main(int count, char **words)
{
    sunder_reader *reader = sunder_reader_new((const char *const *)words + 1, (size_t)count - 1);
    sunder_reading reading = {0};
    bool fine = sunder_reader_take_proposals(reader, NULL, true, &reading.error);
    while (fine && sunder_reader_next(reader, &reading)) {
        fine = reading.task && (reading.task->grammar ||
                                sunder_fail(&reading.error, "%s is no SyGuS task", reading.name));
        if (fine)
            report(reading.task);
        sunder_task_free(reading.task);
    }
    if (!fine)
        (void)fprintf(stderr, "time-proposals: %s\n", reading.error.message);
    sunder_reader_free(reader);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
