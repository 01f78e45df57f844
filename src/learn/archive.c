#include "learn/archive.h"

#include <stdlib.h>
#include <string.h>

#include "learn/contents.h"

sunder_archive *sunder_archive_new(void)
{
    sunder_archive *archive = SUNDER_NEW(sunder_archive, 1);
    archive->notes = cJSON_CreateObject();
    return archive;
}

void sunder_archive_free(sunder_archive *archive)
{
    if (!archive)
        return;
    cJSON_Delete(archive->notes);
    free(archive->tensors.items);
    sunder_table_release(&archive->names);
    sunder_arena_release(&archive->arena);
    free(archive);
}

bool sunder_archive_add(sunder_archive *archive, sunder_stored_tensor tensor)
{
    const size_t length = strlen(tensor.name);
    if (sunder_table_intern(&archive->names, tensor.name, length) < archive->tensors.count)
        return false;
    tensor.name = sunder_arena_string(&archive->arena, tensor.name, length);
    SUNDER_PUSH(&archive->tensors, tensor);
    return true;
}

size_t sunder_archive_size(const sunder_archive *archive)
{
    size_t size = 0;
    for (size_t i = 0; i < archive->tensors.count; i++)
        size += (size_t)archive->tensors.items[i].rows * archive->tensors.items[i].columns;
    return size;
}

const char *sunder_archive_note(const sunder_archive *archive, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(archive->notes, key));
}

bool sunder_archive_get(const sunder_archive *archive, const char *name, sunder_arena *arena,
                        sunder_tensor *tensor, sunder_error *error)
{
    uint32_t number = 0;
    if (!sunder_table_find(&archive->names, name, strlen(name), &number))
        return sunder_fail(error, "there is no tensor '%s'", name);
    const sunder_stored_tensor *stored = &archive->tensors.items[number];
    if (stored->rows != tensor->rows || stored->columns != tensor->columns)
        return sunder_fail(error, "tensor '%s' is %u by %u, but should be %u by %u", name,
                           stored->rows, stored->columns, tensor->rows, tensor->columns);
    const size_t size = sunder_tensor_size(tensor);
    tensor->values = sunder_floats_allocate(arena, size);
    return sunder_floats_decode(tensor->values, stored->bytes, size, stored->precision) ||
           sunder_fail(error, "tensor '%s' holds a number that is not finite", name);
}

void sunder_archive_put_note(sunder_archive *archive, const char *key, const char *text)
{
    cJSON_AddStringToObject(archive->notes, key, text);
}

void sunder_archive_put(sunder_archive *archive, const char *name, const sunder_tensor *tensor,
                        sunder_precision precision)
{
    sunder_stored_tensor stored = {name, precision, tensor->rows, tensor->columns, NULL};
    char *bytes = sunder_arena_allocate(&archive->arena, sunder_stored_size(&stored));
    sunder_floats_encode(bytes, tensor->values, sunder_tensor_size(tensor), precision);
    stored.bytes = bytes;
    sunder_archive_add(archive, stored);
}

static bool is_in_group(const char *name, const char *group)
{
    const size_t length = strlen(group);
    return strncmp(name, group, length) == 0 && (name[length] == '.' || name[length] == '\0');
}

void sunder_archive_put_group(sunder_archive *archive, const sunder_archive *source,
                              const char *group)
{
    for (const cJSON *note = source->notes->child; note; note = note->next)
        if (is_in_group(note->string, group))
            sunder_archive_put_note(archive, note->string, note->valuestring);
    for (size_t i = 0; i < source->tensors.count; i++) {
        sunder_stored_tensor tensor = source->tensors.items[i];
        if (!is_in_group(tensor.name, group))
            continue;
        tensor.bytes =
            sunder_arena_copy(&archive->arena, tensor.bytes, sunder_stored_size(&tensor));
        sunder_archive_add(archive, tensor);
    }
}
