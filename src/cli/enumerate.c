/* sunder enumerate: a search without examples, in which every program is a solution. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/clock.h"
#include "base/machine.h"
#include "base/table.h"
#include "cli/curve.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/subject.h"
#include "search/plan.h"
#include "search/search.h"
#include "task/record.h"

#define WRITE_SIZE (1 << 16)
#define COST_DECIMALS 9
#define COST_SCALE 1000000000

typedef struct listing {
    sunder_buffer text; /* not yet written */
    int write_failure;
    sunder_curve *curve; /* NULL without --curve */
    sunder_buffer program;
    bool samples;
    sunder_table lambdas; /* hashes of the listed programs that have one */
    uint64_t repeats;
} listing;

/* By hand, because printf would take longer than finding the program did. */
static void print_cost(sunder_buffer *out, sunder_cost cost)
{
    uint64_t scaled = (uint64_t)(((__uint128_t)cost * COST_SCALE + SUNDER_BIT / 2) / SUNDER_BIT);
    char digits[32];
    char *const end = digits + sizeof digits;
    char *first = end;
    for (int place = 0; place <= COST_DECIMALS || scaled > 0; place++, scaled /= 10) {
        if (place == COST_DECIMALS)
            *--first = '.';
        *--first = (char)('0' + scaled % 10);
    }
    sunder_buffer_add(out, first, (size_t)(end - first));
}

static void flush_if_full(listing *self)
{
    if (self->text.count >= WRITE_SIZE && !self->write_failure)
        self->write_failure = sunder_write(&self->text);
}

/* Prints it to `program`. The grammar has a lambda once for each typing of its parameters. */
static bool is_repeat(listing *self, const sunder_term *program)
{
    self->program.count = 0;
    sunder_term_print(&self->program, program);
    if (self->samples || !strstr(self->program.items, "(lambda "))
        return false;
    const XXH128_hash_t hash = XXH3_128bits(self->program.items, self->program.count);
    const uint32_t known = self->lambdas.count;
    const bool repeats = sunder_table_intern(&self->lambdas, &hash, sizeof hash) < known;
    self->repeats += repeats;
    return repeats;
}

static bool list_as_text(void *context, const sunder_find *find)
{
    listing *self = context;
    if (is_repeat(self, find->program))
        return true;
    print_cost(&self->text, find->cost);
    sunder_buffer_add(&self->text, "\t", 1);
    sunder_buffer_add(&self->text, self->program.items, self->program.count);
    sunder_buffer_add(&self->text, "\n", 1);
    flush_if_full(self);
    return !self->write_failure;
}

static bool list_as_json(void *context, const sunder_find *find)
{
    listing *self = context;
    if (is_repeat(self, find->program))
        return true;
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "cost", sunder_cost_bits(find->cost));
    cJSON_AddStringToObject(record, "program", self->program.items);
    sunder_record_finish(&self->text, record);
    flush_if_full(self);
    return !self->write_failure;
}

static sunder_result ending_of(sunder_search_state state)
{
    if (state == SUNDER_SEARCH_EXHAUSTED)
        return (sunder_result){.status = SUNDER_EXHAUSTED};
    if (state == SUNDER_SEARCH_AT_MAX_COST)
        return (sunder_result){.status = SUNDER_LIMIT};
    return (sunder_result){.status = SUNDER_LIMIT, .message = "out of memory; raise --memory"};
}

static sunder_search_state step(sunder_search *search, uint64_t limit, listing *self)
{
    if (!self->curve)
        return sunder_search_step(search, limit - sunder_search_programs(search));
    const uint64_t next = sunder_curve_next(self->curve);
    const sunder_search_state state =
        sunder_search_step(search, SUNDER_MIN(limit, next) - sunder_search_programs(search));
    sunder_curve_update(self->curve, sunder_search_programs(search), false, &self->text);
    return state;
}

/* Only an ending that the user may not expect has a message. */
static sunder_result search_to_the_end(sunder_search *search, const sunder_settings *settings,
                                       double start, listing *self)
{
    const uint64_t limit = settings->max_programs ? settings->max_programs : INT64_MAX;
    while (sunder_search_programs(search) < limit + self->repeats) {
        if (sunder_interrupted() || self->write_failure)
            return (sunder_result){.status = SUNDER_INTERRUPTED};
        if (settings->timeout > 0 && sunder_now() - start >= settings->timeout)
            return (sunder_result){.status = SUNDER_TIMEOUT,
                                   .message = "out of time; --timeout 0 sets no limit"};
        const sunder_search_state state = step(search, limit + self->repeats, self);
        if (state != SUNDER_SEARCH_RUNNING)
            return ending_of(state);
    }
    return (sunder_result){.status = SUNDER_LIMIT};
}

static sunder_problem problem_of(const sunder_subject *subject, listing *self)
{
    const sunder_options *options = subject->options;
    sunder_problem problem = {
        .grammar = subject->grammar,
        .examples.type = subject->grammar->type,
        .settings = options->settings.search,
        .context = self,
    };
    /* Without examples all programs would be equivalent. The grammar is as pruned as it can be. */
    problem.settings.prune = false;
    if (problem.settings.memory == 0)
        problem.settings.memory = sunder_machine_memory(1);
    problem.settings.memory = sunder_search_memory(problem.settings.memory, 0);
    if (self->curve)
        sunder_curve_init(self->curve, &problem, options->json);
    else if (!options->quiet)
        problem.listener = options->json ? list_as_json : list_as_text;
    return problem;
}

static bool search_share(const sunder_subject *subject, listing *self, sunder_result *result,
                         sunder_error *error)
{
    const double start = sunder_now();
    const double cpu_start = sunder_cpu_time();
    const sunder_settings *settings = &subject->options->settings;
    const sunder_problem problem = problem_of(subject, self);
    sunder_share share = {.index = settings->share, .count = SUNDER_MAX(settings->shares, 1)};
    sunder_split *split = sunder_plan_split(subject->grammar, settings, share.count);
    if (split)
        share.prefixes = &split->shares[share.index];
    sunder_search *search = sunder_search_new(&problem, &share, error);
    const bool started = search != NULL;
    if (started) {
        *result = search_to_the_end(search, settings, start, self);
        result->dsl = subject->dsl;
        result->programs = sunder_search_programs(search);
        if (self->curve)
            sunder_curve_update(self->curve, result->programs, true, &self->text);
        result->cost_reached = sunder_search_floor(search);
        result->seconds = sunder_now() - start;
        result->cpu_seconds = sunder_cpu_time() - cpu_start;
        result->peak_memory = sunder_peak_memory();
        result->ranks = 1;
        sunder_search_free(search);
    }
    if (split)
        sunder_split_free(split);
    return started;
}

static void print_totals(sunder_buffer *out, const sunder_options *options,
                         const sunder_result *result)
{
    if (!options->json) {
        sunder_buffer_format(out, "%" PRIu64 " programs in %.3f s (%s)\n", result->programs,
                             result->seconds, sunder_status_name(result->status));
        return;
    }
    cJSON *record = cJSON_CreateObject();
    cJSON_AddStringToObject(record, "status", sunder_status_name(result->status));
    sunder_record_add_effort(record, result);
    sunder_options_record(options, SUNDER_ENUMERATE, record);
    sunder_record_finish(out, record);
}

static sunder_exit list_programs(const sunder_subject *subject)
{
    sunder_curve curve = {0};
    listing self = {.curve = subject->options->curve ? &curve : NULL,
                    .samples = subject->options->settings.search.method == SUNDER_SQRT};
    sunder_result result;
    sunder_error error;
    const bool started = search_share(subject, &self, &result, &error);
    sunder_curve_release(&curve);
    sunder_table_release(&self.lambdas);
    free(self.program.items);
    if (!started)
        return sunder_complain(&error);
    if (subject->options->quiet && !subject->options->curve)
        print_totals(&self.text, subject->options, &result);
    const int failure = self.write_failure ? self.write_failure : sunder_write(&self.text);
    free(self.text.items);
    /* A reader such as `head` has had all that it wants. */
    if (failure)
        return failure == EPIPE ? SUNDER_EXIT_DONE : sunder_complain_of_write(failure);
    if (result.message)
        sunder_say("stopped after %" PRIu64 " programs: %s", result.programs, result.message);
    return SUNDER_EXIT_DONE;
}

static sunder_exit enumerate(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    const sunder_method method = invocation->options.settings.search.method;
    sunder_error error;
    if (method != sunder_complete_method(method)) {
        sunder_fail(&error,
                    "--search stepwise and auto need examples, and so are only for solving");
        return sunder_complain(&error);
    }
    return sunder_with_subject(invocation, list_programs);
}

const sunder_command sunder_enumerate_command = {
    .name = "enumerate",
    .bit = SUNDER_ENUMERATE,
    .operands = "[FILE.sl]",
    .summary = "List a grammar's programs, each after its cost in bits",
    .example = "--dsl deepcoder --type 'list(int) -> int' --max-programs 20",
    .interruptible = true,
    .lead = enumerate,
};
