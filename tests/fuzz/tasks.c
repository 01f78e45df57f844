/* A file of JSON tasks. The reader goes on after a bad one, and must come to an end. */
#include "harness.h"
#include "suite/reader.h"

void fuzz(const char *text, size_t size)
{
    const char *path = file_of(text, size);
    sunder_reader *reader = sunder_reader_new(&path, 1);
    sunder_reading reading;
    for (size_t count = 0; sunder_reader_next(reader, &reading); count++) {
        assert(count <= size);
        if (explained(reading.task, &reading.error))
            check_task(reading.task);
        sunder_task_free(reading.task);
    }
    sunder_reader_free(reader);
}
