/* Stands in for libFuzzer in the ordinary build: runs each file of the current folder. */
#include <glob.h>
#include <stdio.h>

#include "harness.h"

static bool replay(const char *path)
{
    sunder_buffer input = {0};
    sunder_error error;
    const bool read = sunder_read_bytes(path, SIZE_MAX, &input, &error);
    fprintf(stderr, "%s\n", read ? path : error.message);
    if (read)
        LLVMFuzzerTestOneInput((const uint8_t *)input.items, input.count);
    free(input.items);
    return read;
}

int main(void)
{
    glob_t files;
    bool passed = glob("*", 0, NULL, &files) == 0;
    for (size_t i = 0; passed && i < files.gl_pathc; i++)
        passed = replay(files.gl_pathv[i]);
    globfree(&files);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
