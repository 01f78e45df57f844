#include "suite/reader.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/names.h"
#include "suite/json_stream.h"
#include "table/sheet.h"
#include "task/completions.h"
#include "task/json.h"
#include "task/sygus/sygus.h"

#define PROPOSALS_SUFFIX ".proposals.json"

enum {
    MAX_FILE_SIZE = 1 << 30,
    BRIEF_TASK = 1 << 18, /* bytes that take under about 10 ms to read */
};

typedef struct task_file {
    const char *path;
    sunder_json_stream stream;
    size_t position; /* of the last task read, from 1 */
    bool numbered;   /* several tasks are known to be nameless */
} task_file;

struct sunder_reader {
    SUNDER_VECTOR(const char *) given;
    const char *const *paths; /* those of them that are still to come */
    size_t count;
    SUNDER_VECTOR(char *) folder; /* the files to come of the current folder, the next one last */
    sunder_arena folder_paths;
    task_file file; /* all zeros between files */
    sunder_buffer name;
    const sunder_table_options *tables;
    const char *source;             /* the path of the last file opened */
    sunder_completions completions; /* for every task */
    bool completions_beside;
    bool slow; /* the next task has been found to be */
    sunder_arena arena;
};

static bool ends_with(const char *name, const char *suffix)
{
    const size_t length = strlen(name);
    return length >= strlen(suffix) && strcasecmp(name + length - strlen(suffix), suffix) == 0;
}

sunder_reader *sunder_reader_new(const char *const *paths, size_t count)
{
    sunder_reader *reader = SUNDER_NEW(sunder_reader, 1);
    /* The shell's *.json includes proposals. By themselves they are a mistake, to be reported. */
    for (size_t i = 0; i < count; i++)
        if (!ends_with(paths[i], PROPOSALS_SUFFIX))
            SUNDER_PUSH(&reader->given, paths[i]);
    reader->paths = reader->given.count ? reader->given.items : paths;
    reader->count = reader->given.count ? reader->given.count : count;
    return reader;
}

void sunder_reader_free(sunder_reader *reader)
{
    if (!reader)
        return;
    free(reader->given.items);
    free(reader->folder.items);
    sunder_arena_release(&reader->folder_paths);
    sunder_window_close(&reader->file.stream.window);
    free(reader->name.items);
    sunder_arena_release(&reader->arena);
    free(reader);
}

void sunder_reader_take_tables(sunder_reader *reader, const sunder_table_options *options)
{
    reader->tables = options;
}

bool sunder_reader_take_proposals(sunder_reader *reader, const char *path, bool beside,
                                  sunder_error *error)
{
    reader->completions_beside = beside;
    return !path || sunder_completions_read(path, &reader->arena, &reader->completions, error);
}

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static const char *source_name(const char *path)
{
    return is_standard_input(path) ? "standard input" : path;
}

/* Where the extension of a file's name starts, or its end if it has none. */
static const char *extension_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

void sunder_proposals_path(sunder_buffer *out, const char *task_path)
{
    sunder_buffer_add(out, task_path, (size_t)(extension_of(basename(task_path)) - task_path));
    sunder_buffer_text(out, PROPOSALS_SUFFIX);
}

static void name_after_path(sunder_reader *reader, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *base = slash && slash[1] ? slash + 1 : path;
    if (is_standard_input(path))
        base = "stdin";
    reader->name.count = 0;
    sunder_buffer_add(&reader->name, base, (size_t)(extension_of(base) - base));
}

/* Appends the name that a task gives itself. Even a broken one may start with it. */
static bool find_name(const sunder_document *document, sunder_buffer *name)
{
    const char *end = document->end;
    static const char key[] = "\"name\"";
    cJSON *leading = NULL;
    const char *next = document->text + strspn(document->text, "{" SUNDER_JSON_SPACE);
    if (!document->root && sunder_starts_with(next, key)) {
        next += strlen(key) + strspn(next + strlen(key), ":" SUNDER_JSON_SPACE);
        if (next < end && *next == '"')
            leading = sunder_document_scan(next, (size_t)(end - next)).root;
    }
    const char *found = cJSON_GetStringValue(
        cJSON_IsObject(document->root) ? cJSON_GetObjectItemCaseSensitive(document->root, "name")
                                       : leading);
    const bool named = found && *found;
    if (named)
        sunder_buffer_text(name, found);
    cJSON_Delete(leading);
    return named;
}

static bool nameless_task_follows(sunder_json_stream stream)
{
    sunder_buffer name = {0};
    stream.window = sunder_window_copy(&stream.window);
    bool named = true;
    while (named && sunder_json_stream_seek(&stream)) {
        sunder_document document;
        sunder_error ignored;
        sunder_json_stream_take(&stream, &document, &ignored);
        name.count = 0;
        named = find_name(&document, &name);
        cJSON_Delete(document.root);
    }
    free(name.items);
    free(stream.window.text.items);
    return !named;
}

static void name_task(sunder_reader *reader, const sunder_document *document)
{
    task_file *file = &reader->file;
    reader->name.count = 0;
    if (find_name(document, &reader->name))
        return;
    name_after_path(reader, file->path);
    file->numbered = file->numbered || nameless_task_follows(file->stream);
    if (file->numbered)
        sunder_buffer_format(&reader->name, "-%zu", file->position);
}

static void read_task(sunder_reader *reader, sunder_reading *reading)
{
    task_file *file = &reader->file;
    sunder_error *error = &reading->error;
    const sunder_json_stream start = file->stream;
    sunder_document document;
    const bool parsed = sunder_json_stream_take(&file->stream, &document, error);
    file->position++;
    reading->path = file->path;
    reading->alone = file->position == 1 && !sunder_json_stream_has_more(&file->stream);
    reading->json = document.text;
    reading->json_length = (size_t)(document.end - document.text);
    name_task(reader, &document);
    if (parsed)
        reading->task = sunder_document_task(&document, reader->name.items, error);
    cJSON_Delete(document.root);
    if (reading->task)
        return;
    if (error->line == 1)
        error->column += start.columns;
    error->line += start.lines;
    sunder_fail_in(error, source_name(file->path));
}

static void close_file(task_file *file)
{
    sunder_window_close(&file->stream.window);
    *file = (task_file){0};
}

static bool open_file(task_file *file, const char *path, sunder_error *error)
{
    if (!sunder_window_open(&file->stream.window, path, MAX_FILE_SIZE, error))
        return sunder_fail_in(error, source_name(path));
    if (!sunder_json_stream_seek(&file->stream))
        return sunder_fail(error, "%s:1: there is no task in it", source_name(path));
    file->path = path;
    return true;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return !is_standard_input(path) && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_json_name(const char *name)
{
    return ends_with(name, ".json") || ends_with(name, ".jsonl") || ends_with(name, ".ndjson");
}

static bool is_task_file(const sunder_reader *reader, const char *name)
{
    return *name != '.' && !ends_with(name, PROPOSALS_SUFFIX) &&
           (is_json_name(name) || ends_with(name, ".sl") ||
            (reader->tables && sunder_is_table_file(name)));
}

static const char *text_of(const sunder_window *window)
{
    return sunder_skip_byte_order_mark(window->text.items);
}

static bool is_sygus(const task_file *file)
{
    return ends_with(file->path, ".sl") || (!is_json_name(file->path) && file->position == 0 &&
                                            sunder_looks_like_sygus(text_of(&file->stream.window)));
}

static sunder_task *parse_sygus(sunder_window *window, const char *name, sunder_error *error)
{
    while (!window->ended && sunder_sygus_fits(NULL, window->text.count, error))
        sunder_window_slide(window, 0);
    const char *text = text_of(window);
    if (window->failure)
        sunder_fail(error, "%s", strerror(window->failure));
    else if (window->ended &&
             sunder_check_encoding(text, window->text.items + window->text.count, error))
        return sunder_sygus_parse(text, name, error);
    return NULL;
}

/* The whole file is one task. */
static void read_sygus(sunder_reader *reader, sunder_reading *reading)
{
    task_file *file = &reader->file;
    reading->path = file->path;
    reading->alone = true;
    reading->task = parse_sygus(&file->stream.window, reader->name.items, &reading->error);
    if (!reading->task)
        sunder_fail_in(&reading->error, source_name(file->path));
    close_file(file);
}

static int descending(const void *a, const void *b)
{
    return strcmp(*(char *const *)b, *(char *const *)a);
}

static bool open_folder(sunder_reader *reader, const char *path, sunder_error *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return sunder_fail(error, "%s: %s", path, strerror(errno));
    sunder_arena_reset(&reader->folder_paths);
    sunder_buffer full = {0};
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        full.count = 0;
        sunder_buffer_format(&full, "%s%s%s", path, ends_with(path, "/") ? "" : "/", entry->d_name);
        if (is_task_file(reader, entry->d_name) && !is_folder(full.items))
            SUNDER_PUSH(&reader->folder,
                        sunder_arena_string(&reader->folder_paths, full.items, full.count));
    }
    free(full.items);
    closedir(folder);
    if (reader->folder.count == 0)
        return sunder_fail(error, "%s: the folder has no .json, .jsonl or .sl task files%s", path,
                           reader->tables ? ", and no tables" : "");
    qsort(reader->folder.items, reader->folder.count, sizeof *reader->folder.items, descending);
    return true;
}

static sunder_task *read_table(const sunder_reader *reader, const char *path, sunder_error *error)
{
    if (reader->tables)
        return sunder_table_task_read(path, reader->name.items, reader->tables, error);
    sunder_fail(error, "%s: only 'sunder solve' fills in tables", path);
    return NULL;
}

/* Returns false if that gave a reading by itself: an error, or a table. */
static bool open_next(sunder_reader *reader, sunder_reading *reading)
{
    sunder_error *error = &reading->error;
    const char *path = NULL;
    if (reader->folder.count > 0) {
        path = reader->folder.items[--reader->folder.count];
    } else {
        path = *reader->paths++;
        reader->count--;
    }
    reader->source = path;
    name_after_path(reader, path);
    if (is_folder(path))
        return open_folder(reader, path, error);
    if (!sunder_is_table_file(path))
        return open_file(&reader->file, path, error);
    reading->task = read_table(reader, path, error);
    return false;
}

static bool has_task_left(task_file *file)
{
    return file->path && sunder_json_stream_seek(&file->stream);
}

/* NULL while the open file lasts, and at the end. */
static const char *next_path(sunder_reader *reader)
{
    if (has_task_left(&reader->file))
        return NULL;
    if (reader->folder.count > 0)
        return reader->folder.items[reader->folder.count - 1];
    return reader->count > 0 ? *reader->paths : NULL;
}

bool sunder_reader_has_more(sunder_reader *reader)
{
    return has_task_left(&reader->file) || next_path(reader);
}

static bool is_pipe(const char *path)
{
    struct stat status;
    return is_standard_input(path) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static bool is_slow(sunder_reader *reader)
{
    const char *path = next_path(reader);
    struct stat status;
    if (path)
        return is_pipe(path) || (stat(path, &status) == 0 && status.st_size > BRIEF_TASK);
    return has_task_left(&reader->file) &&
           !sunder_json_stream_is_short(&reader->file.stream, BRIEF_TASK);
}

bool sunder_reader_may_wait(sunder_reader *reader)
{
    reader->slow = reader->slow || is_slow(reader);
    return reader->slow;
}

static bool add_proposals_beside(const char *source, sunder_task *task, sunder_error *error)
{
    sunder_buffer path = {0};
    sunder_proposals_path(&path, source);
    const bool added = is_standard_input(source) ||
                       (access(path.items, F_OK) != 0 && errno == ENOENT) ||
                       sunder_task_read_completions(task, path.items, error);
    free(path.items);
    return added;
}

static bool add_proposals(const sunder_reader *reader, sunder_task *task, sunder_error *error)
{
    return sunder_task_add_completions(task, reader->completions, error) &&
           (!reader->completions_beside || add_proposals_beside(reader->source, task, error));
}

bool sunder_reader_next(sunder_reader *reader, sunder_reading *reading)
{
    *reading = (sunder_reading){0};
    reader->slow = false;
    const char *path = next_path(reader);
    const bool piped = path && is_pipe(path);
    double started_at = sunder_now();
    bool opened = true;
    while (opened && !has_task_left(&reader->file)) {
        close_file(&reader->file);
        if (reader->folder.count == 0 && reader->count == 0)
            return false;
        opened = open_next(reader, reading);
    }
    const double opened_at = sunder_now();
    if (opened && is_sygus(&reader->file))
        read_sygus(reader, reading);
    else if (opened)
        read_task(reader, reading);
    if (reading->task && !add_proposals(reader, reading->task, &reading->error)) {
        sunder_task_free(reading->task);
        reading->task = NULL;
    }
    /* No task is to blame for the wait for a pipe, or for the size of its suite. */
    if (piped || (opened && !reading->alone))
        started_at = opened_at;
    if (reading->task)
        reading->task->reading_seconds = sunder_now() - started_at;
    reading->name = reader->name.items;
    return true;
}
