/* A model file: as it is, and then rebuilt from its header with a checksum that matches. */
#include "guide/model.h"
#include "guide/rules/predictor.h"
#include "harness.h"

enum {
    MOST_NUMBERS = 1 << 19
};

static void predict(const sunder_predictor *predictor)
{
    sunder_task *task = list_task();
    sunder_tape tape;
    const bool opened = sunder_tape_open(&tape, SUNDER_TAPE_FORWARD, &(sunder_error){0});
    assert(opened);
    sunder_guided guided = sunder_predict(predictor, &tape, list_grammar("deepcoder"),
                                          &task->examples, SUNDER_REFINE_LITTLE);
    check_grammar(guided.grammar);
    sunder_guided_release(&guided);
    sunder_tape_release(&tape);
    sunder_task_free(task);
}

static void load(const char *bytes, size_t size)
{
    sunder_shelf shelf = {0};
    sunder_error error = {0};
    sunder_model *model = sunder_model_load(&shelf, file_of(bytes, size), &error);
    if (explained(model, &error) && sunder_model_has(model, &sunder_rules_network))
        predict(sunder_model_network(model, &sunder_rules_network));
    sunder_shelf_release(&shelf);
}

/* Each tensor holds the last four bytes of the input, over and over. */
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

static void rebuild(sunder_buffer *file, const cJSON *header, const char *end)
{
    sunder_archive *archive = sunder_archive_new();
    const cJSON *notes = cJSON_GetObjectItem(header, "__metadata__");
    for (const cJSON *note = notes ? notes->child : NULL; note; note = note->next)
        if (is_first(notes, note) && cJSON_IsString(note) && strcmp(note->string, "checksum") != 0)
            sunder_archive_put_note(archive, note->string, note->valuestring);
    for (const cJSON *item = header->child; item; item = item->next)
        if (is_first(header, item))
            put_tensor(archive, item, end);
    sunder_archive_print(file, archive);
    sunder_archive_free(archive);
}

void fuzz(const char *text, size_t size)
{
    load(text, size);
    cJSON *header = size > sizeof(uint64_t) ? cJSON_Parse(text + sizeof(uint64_t)) : NULL;
    if (!header)
        return;
    sunder_buffer file = {0};
    rebuild(&file, header, text + size);
    load(file.items, file.count);
    free(file.items);
    cJSON_Delete(header);
}
