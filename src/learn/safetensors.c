/* An archive as a file: the header's size in 8 bytes, the header in JSON, then the tensors' bytes,
 * which leave no gap. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "learn/contents.h"

#define METADATA "__metadata__"
#define VERSION_KEY "sunder_format"
#define VERSION "1"
#define CHECKSUM_KEY "checksum"
#define DAMAGED "the file is damaged: "

static const char *const dtypes[] = {
    [SUNDER_F32] = "F32", [SUNDER_F16] = "F16", [SUNDER_BF16] = "BF16"};

typedef struct checksum {
    char text[17];
} checksum;

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return XXH64(text, strlen(text), seed);
}

/* It ignores order and layout, so another tool may rewrite a file. */
static checksum checksum_of(const sunder_archive *archive)
{
    uint64_t sum = 0;
    for (const cJSON *note = archive->notes->child; note; note = note->next)
        sum += hash_text(note->valuestring, hash_text(note->string, 0));
    for (size_t i = 0; i < archive->tensors.count; i++) {
        const sunder_stored_tensor *tensor = &archive->tensors.items[i];
        const uint64_t shape = (uint64_t)tensor->rows << 32 | tensor->columns;
        const uint64_t label = hash_text(dtypes[tensor->precision], hash_text(tensor->name, shape));
        sum += XXH3_64bits_withSeed(tensor->bytes, sunder_stored_size(tensor), label);
    }
    checksum result;
    snprintf(result.text, sizeof result.text, "%016" PRIx64, sum);
    return result;
}

static void add_pair(cJSON *object, const char *key, size_t first, size_t second)
{
    const double pair[] = {(double)first, (double)second};
    cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray(pair, 2));
}

void sunder_archive_print(sunder_buffer *out, const sunder_archive *archive)
{
    cJSON *header = cJSON_CreateObject();
    cJSON *notes = cJSON_Duplicate(archive->notes, true);
    cJSON_AddStringToObject(notes, VERSION_KEY, VERSION);
    cJSON_AddStringToObject(notes, CHECKSUM_KEY, checksum_of(archive).text);
    cJSON_AddItemToObject(header, METADATA, notes);
    size_t offset = 0;
    for (size_t i = 0; i < archive->tensors.count; i++) {
        const sunder_stored_tensor *tensor = &archive->tensors.items[i];
        cJSON *item = cJSON_AddObjectToObject(header, tensor->name);
        cJSON_AddStringToObject(item, "dtype", dtypes[tensor->precision]);
        add_pair(item, "shape", tensor->rows, tensor->columns);
        add_pair(item, "data_offsets", offset, offset + sunder_stored_size(tensor));
        offset += sunder_stored_size(tensor);
    }

    /* Spaces after the header align the tensors, for readers that map the file. */
    char *text = cJSON_PrintUnformatted(header);
    const size_t padded = (strlen(text) + 7) / 8 * 8;
    sunder_pack_word(out, padded);
    sunder_buffer_format(out, "%-*s", (int)padded, text);
    for (size_t i = 0; i < archive->tensors.count; i++)
        sunder_buffer_add(out, archive->tensors.items[i].bytes,
                          sunder_stored_size(&archive->tensors.items[i]));
    cJSON_free(text);
    cJSON_Delete(header);
}

/* Two whole numbers from 0 to `most`. */
static bool read_pair(const cJSON *object, const char *key, size_t most, size_t pair[2])
{
    const cJSON *array = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!cJSON_IsArray(array) || cJSON_GetArraySize(array) != 2)
        return false;
    for (int i = 0; i < 2; i++) {
        const double number = cJSON_GetNumberValue(cJSON_GetArrayItem(array, i));
        if (!(number >= 0 && number <= (double)most && number == floor(number)))
            return false;
        pair[i] = (size_t)number;
    }
    return true;
}

static bool read_tensor(sunder_archive *archive, const cJSON *item, sunder_cursor data,
                        sunder_error *error)
{
    const char *name = item->string;
    const char *dtype = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, "dtype"));
    size_t precision = 0;
    while (dtype && precision < SUNDER_LENGTH(dtypes) && strcmp(dtype, dtypes[precision]) != 0)
        precision++;
    size_t shape[2];
    size_t offsets[2];
    if (!dtype || precision == SUNDER_LENGTH(dtypes) || !read_pair(item, "shape", INT32_MAX, shape))
        return sunder_fail(error, DAMAGED "'%s' is not a matrix of F32, F16 or BF16", name);
    if (!read_pair(item, "data_offsets", (size_t)(data.end - data.next), offsets))
        return sunder_fail(error, DAMAGED "tensor '%s' lies beyond its end", name);
    const sunder_stored_tensor tensor = {name, (sunder_precision)precision, (uint32_t)shape[0],
                                         (uint32_t)shape[1], data.next + offsets[0]};
    if (offsets[1] < offsets[0] || offsets[1] - offsets[0] != sunder_stored_size(&tensor))
        return sunder_fail(error, DAMAGED "the size of tensor '%s' does not fit its shape", name);
    return sunder_archive_add(archive, tensor) ||
           sunder_fail(error, DAMAGED "there are two tensors '%s'", name);
}

static bool read_notes(sunder_archive *archive, const cJSON *notes, sunder_error *error)
{
    const char *version =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(notes, VERSION_KEY));
    if (!version)
        return sunder_fail(error, "these weights are not Sunder's: they have no format version");
    if (strcmp(version, VERSION) != 0)
        return sunder_fail(error, "the file has format %s, but this version reads format " VERSION,
                           version);
    for (const cJSON *note = notes->child; note; note = note->next) {
        if (!cJSON_IsString(note))
            return sunder_fail(error, DAMAGED "its metadata '%s' is not a string", note->string);
        if (strcmp(note->string, VERSION_KEY) != 0 && strcmp(note->string, CHECKSUM_KEY) != 0)
            sunder_archive_put_note(archive, note->string, note->valuestring);
    }
    return true;
}

static bool read_contents(sunder_archive *archive, const cJSON *header, sunder_cursor data,
                          sunder_error *error)
{
    const cJSON *notes = cJSON_GetObjectItemCaseSensitive(header, METADATA);
    if (!read_notes(archive, notes, error))
        return false;
    for (const cJSON *item = header->child; item; item = item->next)
        if (item != notes && !read_tensor(archive, item, data, error))
            return false;
    size_t used = 0;
    for (size_t i = 0; i < archive->tensors.count; i++)
        used += sunder_stored_size(&archive->tensors.items[i]);
    if (used != (size_t)(data.end - data.next))
        return sunder_fail(error, DAMAGED "its tensors do not fill it exactly");
    const char *stated =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(notes, CHECKSUM_KEY));
    return (stated && strcmp(stated, checksum_of(archive).text) == 0) ||
           sunder_fail(error, DAMAGED "its checksum does not match");
}

/* Leaves the cursor after the header. NULL unless that is one JSON object, and spaces. */
static cJSON *read_header(sunder_cursor *in)
{
    if ((size_t)(in->end - in->next) < sizeof(uint64_t))
        return NULL;
    const uint64_t size = sunder_unpack_word(in);
    if (size == 0 || size > (size_t)(in->end - in->next) || *in->next != '{')
        return NULL;
    const char *rest = NULL;
    cJSON *header = cJSON_ParseWithLengthOpts(in->next, size, &rest, false);
    for (in->next += size; header && rest < in->next; rest++)
        if (*rest != ' ') {
            cJSON_Delete(header);
            return NULL;
        }
    return header;
}

sunder_archive *sunder_archive_parse(const void *bytes, size_t size, sunder_error *error)
{
    sunder_cursor in = {bytes, (const char *)bytes + size};
    cJSON *header = read_header(&in);
    if (!header) {
        sunder_fail(error, "not a safetensors file, or its header is damaged");
        return NULL;
    }
    sunder_archive *archive = sunder_archive_new();
    const bool read = read_contents(archive, header, in, error);
    cJSON_Delete(header);
    if (read)
        return archive;
    sunder_archive_free(archive);
    return NULL;
}
