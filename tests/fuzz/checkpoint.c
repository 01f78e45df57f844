/* A checkpoint: as it is, and then with the fingerprints and the checksum that a search accepts.
 * The harness's own key "search" numbers the method. */
#include <cJSON.h>
#include <inttypes.h>
#include <xxhash.h>

#include "harness.h"
#include "mpi/coordinator.h"

enum {
    METHODS = SUNDER_BFS + 1,
    STEPS = 3,
};

/* A ticket is where a checkpoint is wanted, or NULL. */
static void finished(void *ticket, const sunder_task *task, const sunder_result *result)
{
    (void)task;
    if (ticket)
        *(cJSON **)ticket = cJSON_Parse(result->checkpoint);
}

/* Searches a little, from the checkpoint unless that is NULL. */
static void search(sunder_method method, const char *checkpoint, cJSON **reached)
{
    static sunder_coordinator *coordinator;
    if (!coordinator)
        coordinator = sunder_coordinator_new(sunder_world_new(NULL, SUNDER_GUEST),
                                             &(sunder_coordinator_setup){.finished = finished});
    sunder_settings settings = usual_settings();
    settings.dsl = "deepcoder";
    settings.guidance.model = "none";
    settings.search.method = method;
    settings.search.memory = (size_t)64 << 20;
    settings.bounds.depth = method == SUNDER_BUCKET ? 0 : 6;
    sunder_task *task = list_task();
    sunder_error error = {0};
    if (!checkpoint)
        sunder_coordinator_submit(coordinator, task, &settings, reached);
    else if (!explained(
                 sunder_coordinator_resume(coordinator, task, &settings, checkpoint, NULL, &error),
                 &error))
        sunder_task_free(task);
    for (int i = 0; i < STEPS && sunder_coordinator_unfinished(coordinator); i++)
        sunder_coordinator_step(coordinator);
    sunder_coordinator_cancel(coordinator, reached);
    while (sunder_coordinator_unfinished(coordinator))
        sunder_coordinator_step(coordinator);
}

static char *seal(cJSON *root, sunder_method method)
{
    static const char *const fingerprints[] = {"version", "examples", "grammar", "settings"};
    static cJSON *genuine[METHODS];
    if (!genuine[method])
        search(method, NULL, &genuine[method]);
    assert(genuine[method]);
    for (size_t i = 0; i < SUNDER_LENGTH(fingerprints); i++)
        cJSON_AddItemReferenceToObject(root, fingerprints[i],
                                       cJSON_GetObjectItem(genuine[method], fingerprints[i]));
    char *text = cJSON_PrintUnformatted(root);
    sunder_buffer sum = {0};
    sunder_buffer_format(&sum, "%" PRIu64, (uint64_t)XXH3_64bits(text, strlen(text)));
    cJSON_AddStringToObject(root, "checksum", sum.items);
    free(sum.items);
    cJSON_free(text);
    return cJSON_PrintUnformatted(root);
}

void fuzz(const char *text, size_t size)
{
    (void)size;
    cJSON *root = cJSON_Parse(text);
    const cJSON *number = cJSON_GetObjectItem(root, "search");
    if (number) {
        const sunder_method method = (unsigned)number->valueint % METHODS;
        char *sealed = seal(root, method);
        search(method, sealed, NULL);
        cJSON_free(sealed);
    } else {
        search(SUNDER_BUCKET, text, NULL);
    }
    cJSON_Delete(root);
}
