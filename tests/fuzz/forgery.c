#include "forgery.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NUMBERS = 1 << 20
};

static void put_tensor(sunder_archive *archive, const cJSON *item, const char *end)
{
    const cJSON *shape = cJSON_GetObjectItem(item, "shape");
    const double rows = cJSON_GetNumberValue(cJSON_GetArrayItem(shape, 0));
    const double columns = cJSON_GetNumberValue(cJSON_GetArrayItem(shape, 1));
    const double room = (double)(MOST_NUMBERS - sunder_archive_size(archive));
    if (!(rows >= 1 && columns >= 1 && rows * columns <= room))
        return;
    sunder_tensor tensor = {.rows = (uint32_t)rows, .columns = (uint32_t)columns};
    const size_t count = sunder_tensor_size(&tensor);
    tensor.values = SUNDER_NEW(float, count);
    for (size_t i = 0; i < count; i++)
        memcpy(&tensor.values[i], end - sizeof(float), sizeof(float));
    sunder_archive_put(archive, item->string, &tensor, SUNDER_F32);
    free(tensor.values);
}

/* An archive takes each name once. */
static bool is_first(const cJSON *object, const cJSON *item)
{
    return item->string && cJSON_GetObjectItemCaseSensitive(object, item->string) == item;
}

sunder_archive *forge_archive(const cJSON *header, const char *end)
{
    sunder_archive *archive = sunder_archive_new();
    const cJSON *notes = cJSON_GetObjectItem(header, "__metadata__");
    for (const cJSON *note = notes ? notes->child : NULL; note; note = note->next)
        if (is_first(notes, note) && cJSON_IsString(note) && strcmp(note->string, "checksum") != 0)
            sunder_archive_put_note(archive, note->string, note->valuestring);
    for (const cJSON *item = header->child; item; item = item->next)
        if (is_first(header, item))
            put_tensor(archive, item, end);
    return archive;
}
