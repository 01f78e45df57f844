#include "task/report.h"

#include <ctype.h>

#include "task/record.h"

void sunder_print_count(sunder_buffer *out, double count)
{
    static const char *const units[] = {"", " k", " M", " G", " T", " P"};
    size_t unit = 0;
    for (; count >= 999.5 && unit + 1 < SUNDER_LENGTH(units); unit++)
        count /= 1000;
    sunder_buffer_format(out, "%.3g%s", count, units[unit]);
}

void sunder_print_inert(sunder_buffer *out, const char *text)
{
    sunder_buffer_text(out, "");
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        const bool high_control = byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] <= 0x9f;
        sunder_buffer_add(out, high_control || iscntrl(*byte) ? "?" : (const char *)byte, 1);
        byte += high_control;
    }
}

static void print_answer(sunder_buffer *out, const sunder_task *task, const sunder_answer *answer)
{
    if (task->sygus.heading)
        sunder_buffer_format(out, "  (define-fun %s %s)", task->sygus.heading, answer->program);
    else
        sunder_buffer_format(out, "  %s", answer->program);
    sunder_buffer_format(out, "  ; %.1f bits", sunder_cost_bits(answer->cost));
    if (answer->examples_passed < task->examples.count)
        sunder_buffer_format(out, ", fits only %u of %u examples", answer->examples_passed,
                             task->examples.count);
    if (task->tests.count > 0)
        sunder_buffer_format(out, ", passes %u of %u tests", answer->tests_passed,
                             task->tests.count);
    sunder_buffer_text(out, "\n");
}

void sunder_print_result(sunder_buffer *out, const sunder_task *task, const sunder_result *result)
{
    sunder_print_inert(out, task->name);
    sunder_buffer_format(out, ": %s (%.3f s, ", sunder_status_name(result->status),
                         result->seconds);
    sunder_print_count(out, (double)result->programs);
    sunder_buffer_text(out, result->proposed ? " programs, by a proposal)" : " programs)");
    if (result->message || result->status == SUNDER_EXHAUSTED) {
        sunder_buffer_text(out, ": ");
        sunder_print_inert(out, result->message ? result->message : "no program is left to try");
    }
    sunder_buffer_text(out, "\n");
    for (uint32_t i = 0; i < result->solution_count; i++)
        print_answer(out, task, &result->solutions[i]);
    if (result->solution_count == 0 && result->partial && result->partial->examples_passed > 0)
        print_answer(out, task, result->partial);
}
