#include "cli/commission.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json_document.h"
#include "base/names.h"
#include "cli/output.h"
#include "store/disk.h"
#include "suite/reader.h"

#define MAX_FILE_SIZE (1 << 30)
#define TASKS_SUFFIX ".jsonl"

static void print_json(sunder_buffer *out, const cJSON *node)
{
    char *text = cJSON_PrintUnformatted(node);
    sunder_buffer_text(out, text);
    cJSON_free(text);
}

/* Turns into spaces a member whose value is null or an empty list, and a comma next to it. */
static void blank_member(char *text, const cJSON *member)
{
    char *start = text + member->valueint;
    char *end = cJSON_IsNull(member) ? start + strlen("null") : strchr(start, ']') + 1;
    while (*start != ',' && *start != '{')
        start--;
    if (*start == '{') {
        start++;
        end = strchr(end, ',') + 1;
    }
    memset(start, ' ', (size_t)(end - start));
}

/* The task's own text is kept, as cJSON would round its numbers. It gains the name that it had from
 * its file. */
static void open_line(sunder_commission *one, const sunder_reading *reading, sunder_arena *arena)
{
    sunder_buffer line = {0};
    sunder_buffer_add(&line, reading->json, reading->json_length);
    cJSON *keys = sunder_document_scan(line.items, line.count).root;
    const cJSON *proposals = cJSON_GetObjectItemCaseSensitive(keys, "proposals");
    const cJSON *own_name = cJSON_GetObjectItemCaseSensitive(keys, "name");
    if (cJSON_GetArraySize(proposals) > 0) {
        cJSON_Delete(one->completions);
        one->completions = NULL;
    } else if (proposals) {
        blank_member(line.items, proposals);
    }
    if (cJSON_IsNull(own_name))
        blank_member(line.items, own_name);
    for (char *end = strpbrk(line.items, "\r\n"); end; end = strpbrk(end, "\r\n"))
        *end = ' ';
    line.count = (size_t)(strrchr(line.items, '}') - line.items);
    if (!cJSON_IsString(own_name)) {
        cJSON *name = cJSON_CreateString(one->task->name);
        sunder_buffer_text(&line, ", \"name\": ");
        print_json(&line, name);
        cJSON_Delete(name);
    }
    one->opening = sunder_arena_string(arena, line.items, line.count);
    cJSON_Delete(keys);
    free(line.items);
}

static bool place_beside(sunder_commission *one, const sunder_reading *reading, sunder_arena *arena,
                         sunder_error *error)
{
    struct stat file;
    if (!reading->alone || strcmp(reading->path, "-") == 0 || stat(reading->path, &file) != 0 ||
        !S_ISREG(file.st_mode))
        return sunder_fail(error,
                           "%s has no file to itself, beside which to keep its proposals; "
                           "give --output FILE" TASKS_SUFFIX " to get the tasks back with them",
                           one->task->name);
    sunder_buffer path = {0};
    sunder_proposals_path(&path, reading->path);
    one->path = sunder_buffer_finish(&path, arena);
    return true;
}

static bool add(sunder_commissions *commissions, const sunder_reading *reading,
                const sunder_options *options, sunder_error *error)
{
    SUNDER_PUSH(&commissions->all,
                (sunder_commission){reading->task, cJSON_CreateArray(), options->output, NULL});
    sunder_commission *one = &commissions->all.items[commissions->all.count - 1];
    if (options->asking.print_prompt)
        return true;
    if (!options->output)
        return place_beside(one, reading, &commissions->arena, error);
    if (!commissions->as_tasks)
        return commissions->all.count == 1 ||
               sunder_fail(error, "for several tasks, --output must end in " TASKS_SUFFIX);
    if (!reading->json)
        return sunder_fail(error, "%s: a SyGuS task cannot be written as JSON; leave out --output",
                           reading->path);
    open_line(one, reading, &commissions->arena);
    return true;
}

static bool read_tasks(sunder_commissions *commissions, const sunder_invocation *invocation,
                       sunder_error *error)
{
    sunder_reader *reader =
        sunder_reader_new(invocation->operands.items, invocation->operands.count);
    bool going = true;
    for (sunder_reading reading; going && sunder_reader_next(reader, &reading);) {
        if (reading.task) {
            going = add(commissions, &reading, &invocation->options, error);
        } else {
            sunder_warn(reading.error.message);
            commissions->unreadable++;
        }
    }
    sunder_reader_free(reader);
    return going && (commissions->all.count > 0 || sunder_fail(error, "no task could be read"));
}

/* Takes over `saved`. */
static bool adopt(sunder_commission *one, cJSON *saved)
{
    bool strings = cJSON_IsArray(saved);
    for (const cJSON *item = strings ? saved->child : NULL; item; item = item->next)
        strings &= cJSON_IsString(item);
    cJSON_Delete(one->completions);
    one->completions = saved;
    return strings;
}

/* Each line must be what this run would write, or saving would lose something. */
static bool adopt_lines(sunder_commissions *commissions, char *text)
{
    for (size_t i = 0; i < commissions->all.count; i++) {
        sunder_commission *one = &commissions->all.items[i];
        const char *line = strsep(&text, "\n");
        if (!text || !sunder_starts_with(line, one->opening))
            return false;
        cJSON *task = cJSON_Parse(line);
        cJSON *saved =
            one->completions ? cJSON_DetachItemFromObjectCaseSensitive(task, "proposals") : NULL;
        const bool adopted = task && (!saved || adopt(one, saved));
        cJSON_Delete(task);
        if (!adopted)
            return false;
    }
    return *text == '\0';
}

static bool prepare_file(sunder_commissions *commissions, sunder_commission *one, bool resume,
                         sunder_error *error)
{
    struct stat file;
    if (!sunder_check_creatable(one->path, error))
        return false;
    if (lstat(one->path, &file) != 0)
        return true;
    if (!resume || !S_ISREG(file.st_mode))
        return sunder_fail(error, "%s exists already; move it%s", one->path,
                           S_ISREG(file.st_mode) ? ", or add to it with --resume" : "");
    sunder_table_intern(&commissions->ours, one->path, strlen(one->path));
    sunder_buffer text = {0};
    bool read = sunder_read_text(one->path, MAX_FILE_SIZE, &text, error);
    if (read && commissions->as_tasks)
        read = adopt_lines(commissions, text.items) ||
               sunder_fail(error, "%s was not made from these tasks", one->path);
    else if (read)
        read = adopt(one, cJSON_ParseWithOpts(text.items, NULL, true)) ||
               sunder_fail(error, "%s is not a JSON array of strings", one->path);
    free(text.items);
    return read;
}

static bool prepare_files(sunder_commissions *commissions, bool resume, sunder_error *error)
{
    const uint32_t files = commissions->as_tasks ? 1 : (uint32_t)commissions->all.count;
    sunder_table paths = {0};
    bool ready = true;
    for (uint32_t i = 0; ready && i < files; i++) {
        sunder_commission *one = &commissions->all.items[i];
        ready = sunder_table_intern(&paths, one->path, strlen(one->path)) == i
                    ? prepare_file(commissions, one, resume, error)
                    : sunder_fail(error, "two tasks would share %s", one->path);
    }
    sunder_table_release(&paths);
    return ready;
}

bool sunder_commissions_read(sunder_commissions *commissions, const sunder_invocation *invocation,
                             sunder_error *error)
{
    const sunder_options *options = &invocation->options;
    const char *suffix = options->output ? strrchr(options->output, '.') : NULL;
    *commissions = (sunder_commissions){.as_tasks = suffix && strcmp(suffix, TASKS_SUFFIX) == 0};
    return read_tasks(commissions, invocation, error) &&
           (options->asking.print_prompt || prepare_files(commissions, options->resume, error));
}

void sunder_commissions_release(sunder_commissions *commissions)
{
    for (size_t i = 0; i < commissions->all.count; i++) {
        sunder_task_free(commissions->all.items[i].task);
        cJSON_Delete(commissions->all.items[i].completions);
    }
    free(commissions->all.items);
    sunder_table_release(&commissions->ours);
    sunder_arena_release(&commissions->arena);
}

static void print_lines(sunder_buffer *out, const sunder_commissions *commissions)
{
    for (size_t i = 0; i < commissions->all.count; i++) {
        const sunder_commission *one = &commissions->all.items[i];
        sunder_buffer_text(out, one->opening);
        if (cJSON_GetArraySize(one->completions) > 0) {
            sunder_buffer_text(out, ", \"proposals\": ");
            print_json(out, one->completions);
        }
        sunder_buffer_text(out, "}\n");
    }
}

static void print_array(sunder_buffer *out, const cJSON *completions)
{
    sunder_buffer_text(out, "[\n");
    for (const cJSON *item = cJSON_GetArrayItem(completions, 0); item; item = item->next) {
        sunder_buffer_text(out, "  ");
        print_json(out, item);
        sunder_buffer_text(out, item->next ? ",\n" : "\n");
    }
    sunder_buffer_text(out, "]\n");
}

/* The name is claimed first, since another run may have taken it while the server was thinking. */
static bool create(const char *path, const sunder_buffer *text, sunder_error *error)
{
    if (!sunder_create_file(path, &(sunder_buffer){0}))
        return sunder_fail_to_write(error, path);
    const bool created = sunder_replace_file(path, text, error);
    if (!created)
        unlink(path);
    return created;
}

bool sunder_commissions_save(sunder_commissions *commissions, const sunder_commission *one,
                             sunder_error *error)
{
    const uint32_t known = commissions->ours.count;
    if (!one->completions && known > 0)
        return true; /* its line never changes, and is in the file already */
    sunder_buffer text = {0};
    if (commissions->as_tasks)
        print_lines(&text, commissions);
    else
        print_array(&text, one->completions);
    const bool saved = sunder_table_intern(&commissions->ours, one->path, strlen(one->path)) < known
                           ? sunder_replace_file(one->path, &text, error)
                           : create(one->path, &text, error);
    if (!saved && sunder_write(&text) == 0)
        sunder_warn("the completions went to standard output instead");
    free(text.items);
    return saved;
}
