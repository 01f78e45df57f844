#include "task/completions.h"

#include <stdlib.h>
#include <xxhash.h>

#include "base/file.h"

#define FAIL(node, ...) \
    sunder_fail_at(error, document->text, sunder_document_place(document, node), __VA_ARGS__)

static const char *keep(sunder_arena *arena, const char *text)
{
    return sunder_arena_string(arena, text, strlen(text));
}

static bool parse(const sunder_document *document, const cJSON *list, sunder_arena *arena,
                  sunder_completions *completions, sunder_error *error)
{
    if (!cJSON_IsArray(list))
        return FAIL(list, "proposals are a list of strings, not %s", sunder_json_kind(list));
    const int count = cJSON_GetArraySize(list);
    if (count > SUNDER_MAX_COMPLETIONS)
        return FAIL(list, "%d proposals are more than the limit of %d", count,
                    SUNDER_MAX_COMPLETIONS);
    const char **texts = SUNDER_ARENA_NEW(arena, const char *, count);
    uint32_t i = 0;
    for (const cJSON *node = list->child; node; node = node->next, i++) {
        if (!cJSON_IsString(node))
            return FAIL(node, "proposal %u must be a string, not %s", i + 1,
                        sunder_json_kind(node));
        if (strlen(node->valuestring) > SUNDER_MAX_COMPLETION_SIZE)
            return FAIL(node, "proposal %u is longer than the limit of %d KiB", i + 1,
                        SUNDER_MAX_COMPLETION_SIZE >> 10);
        texts[i] = keep(arena, node->valuestring);
    }
    *completions = (sunder_completions){texts, i};
    return true;
}

static bool parse_text(const char *text, sunder_arena *arena, sunder_completions *completions,
                       sunder_error *error)
{
    sunder_document document;
    if (!sunder_document_parse(text, &document, error))
        return false;
    const bool parsed = parse(&document, document.root, arena, completions, error);
    cJSON_Delete(document.root);
    return parsed;
}

bool sunder_completions_read(const char *path, sunder_arena *arena, sunder_completions *completions,
                             sunder_error *error)
{
    sunder_buffer text = {0};
    const bool read = sunder_read_text(path, SUNDER_MAX_DOCUMENT_SIZE, &text, error) &&
                      (parse_text(text.count ? text.items : "", arena, completions, error) ||
                       sunder_fail_in(error, path));
    free(text.items);
    return read;
}

/* One text at a time, so that it makes no difference in which portions they come. */
static void identify(sunder_task *task, const char *text)
{
    const XXH128_hash_t hash = XXH3_128bits_withSeed(text, strlen(text), task->identity[0]);
    task->identity[0] = hash.high64 ^ task->identity[1];
    task->identity[1] = hash.low64;
}

bool sunder_task_add_completions(sunder_task *task, sunder_completions more, sunder_error *error)
{
    const sunder_completions known = task->completions;
    const uint32_t count = known.count + more.count;
    if (count > SUNDER_MAX_COMPLETIONS)
        return sunder_fail(error, "%s has %u proposals in all, more than the limit of %d",
                           task->name, count, SUNDER_MAX_COMPLETIONS);
    const char **texts = SUNDER_ARENA_NEW(&task->arena, const char *, count);
    for (uint32_t i = 0; i < known.count; i++)
        texts[i] = known.texts[i];
    for (uint32_t i = 0; i < more.count; i++) {
        texts[known.count + i] = keep(&task->arena, more.texts[i]);
        identify(task, more.texts[i]);
    }
    task->completions = (sunder_completions){texts, count};
    return true;
}

bool sunder_task_parse_completions(sunder_task *task, const sunder_document *document,
                                   const cJSON *list, sunder_error *error)
{
    sunder_arena arena = {0};
    sunder_completions more = {0};
    const bool added = parse(document, list, &arena, &more, error) &&
                       sunder_task_add_completions(task, more, error);
    sunder_arena_release(&arena);
    return added;
}

bool sunder_task_read_completions(sunder_task *task, const char *path, sunder_error *error)
{
    sunder_arena arena = {0};
    sunder_completions more = {0};
    const bool added = sunder_completions_read(path, &arena, &more, error) &&
                       sunder_task_add_completions(task, more, error);
    sunder_arena_release(&arena);
    return added;
}

void sunder_completions_pack(sunder_buffer *out, sunder_completions completions)
{
    sunder_pack_word(out, completions.count);
    for (uint32_t i = 0; i < completions.count; i++)
        sunder_pack_string(out, completions.texts[i]);
}

sunder_completions sunder_completions_unpack(sunder_cursor *in, sunder_arena *arena)
{
    const uint32_t count = (uint32_t)sunder_unpack_word(in);
    const char **texts = SUNDER_ARENA_NEW(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++)
        texts[i] = keep(arena, sunder_unpack_string(in));
    return (sunder_completions){texts, count};
}
