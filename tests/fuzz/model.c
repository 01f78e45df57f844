/* A model file: as it is, and then rebuilt from its header with a checksum that matches. */
#include "guide/model.h"
#include "forgery.h"
#include "guide/rules/predictor.h"
#include "harness.h"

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

void fuzz(const char *text, size_t size)
{
    load(text, size);
    cJSON *header = size > sizeof(uint64_t) ? cJSON_Parse(text + sizeof(uint64_t)) : NULL;
    if (!header)
        return;
    sunder_archive *archive = forge_archive(header, text + size);
    sunder_buffer file = {0};
    sunder_archive_print(&file, archive);
    load(file.items, file.count);
    free(file.items);
    sunder_archive_free(archive);
    cJSON_Delete(header);
}
