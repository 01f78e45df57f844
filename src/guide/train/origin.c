#include "guide/train/origin.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "guide/data/homogenizer.h"
#include "lang/identity.h"

#define NOTE_TRAINING "training"

static void describe_span(sunder_buffer *out, const char *name, sunder_span span)
{
    if (span.given)
        sunder_buffer_format(out, ", %s %" PRId64 "..%" PRId64, name, span.least, span.most);
}

static void describe_tasks(sunder_buffer *out, const sunder_generator_options *wanted)
{
    if (wanted->type) {
        sunder_buffer_text(out, ", type ");
        sunder_type_print(out, wanted->type);
    }
    describe_span(out, "size", wanted->size);
    describe_span(out, "examples", wanted->examples);
    describe_span(out, "lengths", wanted->lengths);
    describe_span(out, "values", wanted->values);
    if (wanted->salients_given)
        sunder_buffer_text(out, wanted->salients ? ", homogenize" : ", homogenize none");
    for (sunder_salient salient = 0; salient < SUNDER_SALIENT_COUNT; salient++)
        if (wanted->salients >> salient & 1)
            sunder_buffer_format(out, " %s", sunder_salient_names[salient]);
}

static void describe(sunder_buffer *out, const sunder_course_plan *plan, uint32_t ranks)
{
    sunder_buffer_format(out, "seed %" PRIu64 ", ranks %u", plan->seed, ranks);
    if (plan->shape_given)
        sunder_buffer_text(out, plan->wanted.shape == SUNDER_SHAPE_LINE ? ", lines" : ", trees");
    describe_tasks(out, &plan->wanted);
    for (size_t i = 0; i < SUNDER_NETWORK_COUNT; i++) {
        if (!plan->chosen[i])
            continue;
        const sunder_regimen regimen = sunder_course_regimen(plan, sunder_networks[i]);
        sunder_buffer_format(out, "; %s: ", sunder_networks[i]->name);
        if (plan->reads_tasks)
            sunder_buffer_text(out, "tasks from files");
        else
            sunder_buffer_format(out, "tasks %" PRIu64, regimen.tasks);
        sunder_buffer_format(
            out, ", %s %" PRIu64 ", batch %u, rate %g", plan->steps ? "steps" : "epochs",
            plan->steps ? plan->steps : regimen.epochs, regimen.batch, regimen.rate);
    }
}

void sunder_origin_put(sunder_archive *model, const sunder_course *course, uint32_t ranks)
{
    const char *slash = strrchr(course->dsl->name, '/');
    sunder_archive_put_note(model, SUNDER_NOTE_DSL, slash ? slash + 1 : course->dsl->name);
    sunder_archive_put_note(model, SUNDER_NOTE_IDENTITY, sunder_dsl_identity(course->dsl).text);
    sunder_buffer text = {0};
    describe(&text, &course->plan, ranks);
    sunder_archive_put_note(model, NOTE_TRAINING, text.items);
    free(text.items);
}

bool sunder_origin_check_dsl(const sunder_archive *model, const sunder_dsl *dsl,
                             sunder_error *error)
{
    const char *identity = sunder_archive_note(model, SUNDER_NOTE_IDENTITY);
    return (identity && strcmp(identity, sunder_dsl_identity(dsl).text) == 0) ||
           sunder_fail(error, "it was not trained for the DSL '%s'", dsl->name);
}

bool sunder_origin_check(const sunder_archive *model, const sunder_course *course, uint32_t ranks,
                         sunder_error *error)
{
    const char *training = sunder_archive_note(model, NOTE_TRAINING);
    if (!training)
        return sunder_fail(error, "it does not say how it was trained");
    if (!sunder_origin_check_dsl(model, course->dsl, error))
        return false;
    sunder_buffer text = {0};
    describe(&text, &course->plan, ranks);
    const bool same = strcmp(training, text.items) == 0 ||
                      sunder_fail(error, "it comes from a run with (%s), but this one has (%s)",
                                  training, text.items);
    free(text.items);
    return same;
}
