/* A file of records, as `merge` and --resume read it. */
#include "harness.h"
#include "store/checkpoints.h"
#include "store/merger.h"

static void merge(sunder_record_file *file)
{
    sunder_merger *merger = sunder_merger_new();
    sunder_error error = {0};
    const bool read = explained(sunder_merger_read(merger, file, &error), &error);
    for (size_t i = 0; read && i < sunder_merger_task_count(merger); i++) {
        sunder_buffer line = {0};
        cJSON *record = sunder_merger_combine(merger, i, &error);
        if (explained(record, &error))
            sunder_record_finish(&line, record);
        free(line.items);
    }
    sunder_merger_free(merger);
}

static bool take_checkpoint(void *set, const cJSON *record, int line, sunder_error *error)
{
    (void)line;
    return sunder_checkpoints_read(set, record, error);
}

void fuzz(const char *text, size_t size)
{
    FILE *stream = fopen(file_of(text, size), "re");
    merge(&(sunder_record_file){.stream = stream, .name = "input"});
    rewind(stream);
    sunder_record_file file = {.stream = stream, .name = "input"};
    sunder_checkpoints set = {0};
    sunder_error error = {0};
    explained(sunder_record_file_read(&file, take_checkpoint, &set, &error), &error);
    assert(file.intact <= size);
    sunder_checkpoints_release(&set);
    fclose(stream);
}
