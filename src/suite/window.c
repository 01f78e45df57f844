#include "suite/window.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"

static void fill(sunder_window *window, FILE *file)
{
    sunder_buffer *text = &window->text;
    const size_t wanted = SUNDER_MAX(text->count, SUNDER_WINDOW_SIZE);
    SUNDER_RESERVE(text, text->count + wanted + 1);
    const size_t size = fread(text->items + text->count, 1, wanted, file);
    text->count += size;
    text->items[text->count] = '\0';
    window->offset += (long)size;
    window->ended = size < wanted;
    window->failure = ferror(file) ? errno : 0;
    text->count += window->failure != 0;
    sunder_buffer_text(text, "");
}

static bool spool(sunder_window *window, FILE *pipe, size_t limit, sunder_error *error)
{
    window->file = tmpfile();
    char chunk[1 << 16];
    size_t total = window->text.count;
    window->offset = 0;
    for (size_t size = sizeof chunk; window->file && size == sizeof chunk;) {
        size = fread(chunk, 1, sizeof chunk, pipe);
        if (ferror(pipe))
            return sunder_fail(error, "%s", strerror(errno));
        if (!sunder_check_file_size(total += size, limit, error))
            return false;
        if (fwrite(chunk, 1, size, window->file) < size)
            break;
    }
    return (window->file && fflush(window->file) == 0 && !ferror(window->file)) ||
           sunder_fail(error, "no temporary file can hold it: %s", strerror(errno));
}

bool sunder_window_open(sunder_window *window, const char *path, size_t limit, sunder_error *error)
{
    *window = (sunder_window){0};
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (!file)
        return sunder_fail(error, "%s", strerror(errno));
    fill(window, file);
    struct stat status;
    if (!window->ended && file != stdin && fstat(fileno(file), &status) == 0 &&
        S_ISREG(status.st_mode)) {
        window->file = file;
        return sunder_check_file_size((size_t)status.st_size, limit, error);
    }
    const bool opened = window->failure ? sunder_fail(error, "%s", strerror(window->failure))
                                        : window->ended || spool(window, file, limit, error);
    if (file != stdin)
        fclose(file);
    return opened;
}

void sunder_window_close(sunder_window *window)
{
    if (window->file)
        fclose(window->file);
    free(window->text.items);
}

void sunder_window_slide(sunder_window *window, size_t dropped)
{
    assert(!window->ended);
    sunder_buffer rest = {0}; /* a new buffer, so that a long task's does not stay for good */
    sunder_buffer_add(&rest, window->text.items + dropped, window->text.count - dropped);
    free(window->text.items);
    window->text = rest;
    fseek(window->file, window->offset, SEEK_SET);
    fill(window, window->file);
}

sunder_window sunder_window_copy(const sunder_window *window)
{
    sunder_window copy = *window;
    copy.text = (sunder_buffer){0};
    sunder_buffer_add(&copy.text, window->text.items, window->text.count);
    return copy;
}
