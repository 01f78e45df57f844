/* The checkpoint that `train --resume` reads. The input is the header of one, without the size
 * before it. Whatever it leaves out comes from a true checkpoint of the same small course. */
#include "forgery.h"
#include "guide/model.h"
#include "guide/train/origin.h"
#include "harness.h"
#include "mpi/team.h"

#define DSL "(primitives + - *) (constants 1 2)"

static sunder_team team;
static sunder_buffer saved;
static sunder_archive *genuine;
static bool begun;

static void on_report(void *context, const sunder_training_report *report)
{
    (void)context;
    assert(report->step <= report->steps);
    begun = true;
}

static bool on_save(void *context, const sunder_buffer *checkpoint, sunder_error *error)
{
    (void)context, (void)error;
    saved.count = 0;
    sunder_buffer_add(&saved, checkpoint->items, checkpoint->count);
    return true;
}

static sunder_course course = {
    .plan = {.chosen = {true}, .regimen = {.tasks = 2, .batch = 1}, .steps = 2, .memory = 1 << 20},
    .report = on_report,
    .save = on_save,
};

/* Only the run that makes the true checkpoint is, after its first step. */
static bool interrupted(void)
{
    return begun && !genuine;
}

static bool wants_checkpoint(void *context)
{
    (void)context;
    return false;
}

static sunder_course_end run(sunder_error *error)
{
    return sunder_course_run(&team, &course, (sunder_course_signals){interrupted, wants_checkpoint},
                             error);
}

static void make_genuine(void)
{
    static sunder_buffer bytes;
    sunder_error error;
    team = sunder_team_of(sunder_world_alone());
    course.dsl = sunder_dsl_parse("sums", DSL, &error);
    const sunder_course_end end = run(&error);
    assert(end == SUNDER_COURSE_INTERRUPTED);
    sunder_buffer_add(&bytes, saved.items, saved.count);
    genuine = sunder_archive_parse(bytes.items, bytes.count, &error);
}

/* The state's note is a step and then the digest of the lessons, which no fuzzer would guess. */
static void append_digest(const cJSON *header)
{
    cJSON *state =
        cJSON_GetObjectItem(cJSON_GetObjectItem(header, "__metadata__"), SUNDER_STATE_GROUP);
    if (!cJSON_IsString(state))
        return;
    sunder_buffer text = {0};
    sunder_buffer_format(&text, "%s%s", state->valuestring,
                         strchr(sunder_archive_note(genuine, SUNDER_STATE_GROUP), ' '));
    cJSON_SetValuestring(state, text.items);
    free(text.items);
}

static void forge(sunder_buffer *file, const cJSON *header, const char *end)
{
    static const char *const parts[] = {"dsl",          "dsl_identity", "training",
                                        "state.values", "state.means",  "state.squares"};
    append_digest(header);
    sunder_archive *archive = forge_archive(header, end);
    for (size_t i = 0; i < SUNDER_LENGTH(parts); i++)
        if (!sunder_archive_note(archive, parts[i]) && !cJSON_HasObjectItem(header, parts[i]))
            sunder_archive_put_group(archive, genuine, parts[i]);
    sunder_archive_print(file, archive);
    sunder_archive_free(archive);
}

/* A course that finishes must leave a model that loads. */
static void resume(void)
{
    sunder_error error = {0};
    sunder_archive *archive =
        sunder_archive_parse(course.checkpoint.items, course.checkpoint.count, &error);
    on_save(NULL, &course.checkpoint, NULL);
    if (explained(archive && sunder_origin_check(archive, &course, team.size, &error) &&
                      run(&error) == SUNDER_COURSE_FINISHED,
                  &error)) {
        sunder_shelf shelf = {0};
        const bool loaded = sunder_model_load(&shelf, file_of(saved.items, saved.count), &error);
        assert(loaded);
        sunder_shelf_release(&shelf);
    }
    sunder_archive_free(archive);
}

void fuzz(const char *text, size_t size)
{
    if (!genuine)
        make_genuine();
    cJSON *header = size >= sizeof(float) ? cJSON_Parse(text) : NULL;
    if (!header)
        return;
    course.checkpoint.count = 0;
    forge(&course.checkpoint, header, text + size);
    resume();
    cJSON_Delete(header);
}
