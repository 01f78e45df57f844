#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

#include "base/allowance.h"
#include "base/names.h"

bool sunder_check_file_size(size_t size, size_t limit, sunder_error *error)
{
    if (size <= limit)
        return true;
    if (limit % (1 << 20) == 0)
        return sunder_fail(error, "the file is larger than the limit of %zu MiB", limit >> 20);
    return sunder_fail(error, "the file is larger than the limit of %zu bytes", limit);
}

static bool read_all(FILE *file, size_t limit, bool is_text, sunder_buffer *text,
                     sunder_error *error)
{
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
        !sunder_check_file_size((size_t)status.st_size, limit, error))
        return false;
    char chunk[1 << 16];
    size_t total = 0;
    size_t size = 0;
    do {
        size = fread(chunk, 1, sizeof chunk, file);
        total += size;
        if (!sunder_check_file_size(total, limit, error) ||
            (is_text && !sunder_can_afford(NULL, total, NULL, error)))
            return false;
        sunder_buffer_add(text, chunk, size);
    } while (size == sizeof chunk);
    return !ferror(file) || sunder_fail(error, "%s", strerror(errno));
}

bool sunder_check_encoding(const char *text, const char *end, sunder_error *error)
{
    for (const char *next = text; next < end;) {
        if ((signed char)*next > 0) {
            next++;
            continue;
        }
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)next, end - next, &character);
        if (size < 0)
            return sunder_fail_at(error, text, next, "not UTF-8 text; save the file as UTF-8");
        if (character == 0)
            return sunder_fail_at(error, text, next,
                                  "not UTF-8 text: it holds a NUL byte, as UTF-16 and binary files "
                                  "do; save the file as UTF-8");
        next += size;
    }
    return true;
}

const char *sunder_skip_byte_order_mark(const char *text)
{
    return text +
           (sunder_starts_with(text, SUNDER_BYTE_ORDER_MARK) ? strlen(SUNDER_BYTE_ORDER_MARK) : 0);
}

const char *sunder_accept_text(const char *text, sunder_error *error)
{
    text = sunder_skip_byte_order_mark(text);
    return sunder_check_encoding(text, text + strlen(text), error) ? text : NULL;
}

static bool drop_byte_order_mark(sunder_buffer *text, size_t start)
{
    char *first = text->items + start;
    const char *rest = sunder_skip_byte_order_mark(first);
    if (rest == first)
        return false;
    text->count -= (size_t)(rest - first);
    memmove(first, rest, text->count - start + 1);
    return true;
}

bool sunder_read_text(const char *path, size_t limit, sunder_buffer *text, sunder_error *error)
{
    bool marked = false;
    return sunder_read_marked_text(path, limit, text, &marked, error);
}

static const char *name_of(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool read_file(const char *path, size_t limit, bool is_text, sunder_buffer *bytes,
                      sunder_error *error)
{
    const bool piped = strcmp(path, "-") == 0;
    FILE *file = piped ? stdin : fopen(path, "rb");
    if (!file)
        return sunder_fail(error, "%s: %s", path, strerror(errno));
    const bool read = read_all(file, limit, is_text, bytes, error);
    if (!piped)
        fclose(file);
    return read || sunder_fail_in(error, name_of(path));
}

bool sunder_read_bytes(const char *path, size_t limit, sunder_buffer *bytes, sunder_error *error)
{
    return read_file(path, limit, false, bytes, error);
}

bool sunder_read_marked_text(const char *path, size_t limit, sunder_buffer *text, bool *marked,
                             sunder_error *error)
{
    const size_t start = text->count;
    if (!read_file(path, limit, true, text, error))
        return false;
    *marked = drop_byte_order_mark(text, start);
    return sunder_check_encoding(text->items + start, text->items + text->count, error) ||
           sunder_fail_in(error, name_of(path));
}
