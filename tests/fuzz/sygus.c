/* A SyGuS file, up to its examples and grammar. */
#include "task/sygus/sygus.h"
#include "harness.h"

void fuzz(const char *text, size_t size)
{
    (void)size;
    sunder_error error = {0};
    text = sunder_accept_text(text, &error);
    sunder_task *task = text ? sunder_sygus_parse(text, "task", &error) : NULL;
    if (explained(task, &error))
        check_task(task);
    sunder_task_free(task);
}
