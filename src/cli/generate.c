/* sunder generate: random tasks with their solutions, as JSON Lines. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/histogram.h"
#include "cli/output.h"
#include "cli/wanted.h"
#include "task/json_value.h"

enum {
    BATCH_BYTES = 1 << 16
};

/* Releases the text. */
static void print_member(sunder_buffer *out, const char *key, sunder_buffer *text)
{
    cJSON *string = cJSON_CreateStringReference(text->items);
    char *quoted = cJSON_PrintUnformatted(string);
    sunder_buffer_format(out, "\"%s\": %s, ", key, quoted);
    cJSON_free(quoted);
    cJSON_Delete(string);
    free(text->items);
    *text = (sunder_buffer){0};
}

static void print_task(sunder_buffer *out, const sunder_sample *sample, const char *dsl,
                       uint64_t seed, uint64_t number)
{
    sunder_buffer text = {0};
    sunder_buffer_format(out, "{\"name\": \"generated-%" PRIu64 "-%" PRIu64 "\", ", seed, number);
    sunder_buffer_text(&text, dsl);
    print_member(out, "dsl", &text);
    sunder_type_print(&text, sample->examples.type);
    print_member(out, "type", &text);
    sunder_term_print(&text, sample->solution);
    print_member(out, "solution", &text);
    sunder_buffer_text(out, "\"examples\": ");
    sunder_examples_print(out, &sample->examples);
    sunder_buffer_text(out, "}\n");
}

static bool print_tasks(sunder_generator *generator, const char *dsl, const sunder_options *options,
                        sunder_error *error)
{
    sunder_buffer out = {0};
    bool going = true;
    for (uint64_t number = 1; going && number <= options->count; number++) {
        const sunder_sample *sample = sunder_generator_next(generator, error);
        going = sample != NULL;
        if (sample)
            print_task(&out, sample, dsl, options->settings.search.seed, number);
        if (!going || number == options->count || out.count >= BATCH_BYTES) {
            const int failure = sunder_write(&out);
            going = failure ? sunder_fail_to_print(error, failure) : going;
        }
    }
    free(out.items);
    return going;
}

static bool generate_for(const sunder_generator_options *wanted, const sunder_options *options,
                         sunder_error *error)
{
    if (!options->settings.dsl && !wanted->type)
        return sunder_fail(error, "name the language with --dsl, or the tasks' type with --type");
    const char *name =
        options->settings.dsl ? options->settings.dsl : sunder_dsl_default(wanted->type);
    sunder_dsl *dsl = sunder_dsl_load(name, error);
    sunder_generator *generator =
        dsl ? sunder_generator_new(dsl, wanted, options->settings.search.seed, 0, error) : NULL;
    const bool done = generator && print_tasks(generator, name, options, error);
    if (done && !options->quiet)
        sunder_show_histograms(sunder_generator_homogenizer(generator));
    sunder_generator_free(generator);
    sunder_dsl_free(dsl);
    return done;
}

static sunder_exit generate(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    sunder_generator_options wanted;
    sunder_arena arena = {0};
    sunder_error error;
    const bool done = sunder_read_wanted_tasks(invocation, &wanted, &arena, &error) &&
                      generate_for(&wanted, &invocation->options, &error);
    sunder_arena_release(&arena);
    return done ? SUNDER_EXIT_DONE : sunder_complain(&error);
}

const sunder_command sunder_generate_command = {
    .name = "generate",
    .bit = SUNDER_GENERATE,
    .summary = "Make random tasks with their solutions",
    .example = "--dsl deepcoder --shape line --size 8 --count 100 > tasks.jsonl",
    .lead = generate,
};
