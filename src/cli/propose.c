/* sunder propose: asks an LLM for programs, and keeps them for `solve`. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/commission.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "guide/sketch/sketch.h"
#include "llm/chat.h"
#include "llm/prompt.h"
#include "search/plan.h"
#include "task/completions.h"

/* If so many choices come without any text, more would be money wasted. */
#define BARREN_CHOICES 4
/* With one more reply, a task's completions are still few enough for `solve` to read. */
#define ENOUGH_BYTES (SUNDER_MAX_DOCUMENT_SIZE / 16)

typedef struct proposer {
    const sunder_options *options;
    sunder_commissions commissions;
    sunder_planner *planner;
    sunder_chat *chat;
    bool stopped; /* by a failure that the next task would meet too */
    bool has_result;
} proposer;

static bool print_prompt(sunder_buffer *out, const proposer *self, const sunder_task *task,
                         sunder_error *error)
{
    if (task->grammar)
        return sunder_prompt_print(out, task, NULL, error);
    const char *name = self->options->settings.dsl ? self->options->settings.dsl : task->dsl;
    if (!name)
        name = sunder_sketches_dsl(&task->sketches, self->planner, task->examples.type);
    const sunder_dsl *dsl = sunder_planner_dsl(self->planner, name, error);
    return dsl && sunder_prompt_print(out, task, dsl, error);
}

static void print_remark(sunder_buffer *out, uint64_t count, const char *remark)
{
    if (count > 0)
        sunder_buffer_format(out, ", %" PRIu64 " %s", count, remark);
}

static void report(const sunder_commission *one, const sunder_yield *yield)
{
    const int count = cJSON_GetArraySize(one->completions);
    sunder_buffer line = {0};
    sunder_buffer_format(&line, "%s: %d completion%s", one->task->name, count,
                         count == 1 ? "" : "s");
    if (count > 0)
        sunder_buffer_format(&line, " in %s", one->path);
    print_remark(&line, yield->empty, "empty");
    print_remark(&line, yield->refused, "refused");
    print_remark(&line, yield->too_long, "too long to keep");
    print_remark(&line, yield->cut_off, "cut off by --max-tokens");
    print_remark(&line, yield->tokens, "tokens used");
    sunder_say("%s", line.items);
    free(line.items);
}

static size_t size_of(const cJSON *completions)
{
    size_t size = 0;
    for (const cJSON *item = completions->child; item; item = item->next)
        size += strlen(item->valuestring);
    return size;
}

static bool save(proposer *self, const sunder_commission *one, sunder_error *error)
{
    self->stopped = !sunder_commissions_save(&self->commissions, one, error);
    self->has_result |= !self->stopped;
    return !self->stopped;
}

/* Saves after every reply. Choices without text count as asked for, which bounds the cost. */
static bool collect(proposer *self, const sunder_commission *one, const char *prompt,
                    sunder_yield *yield, sunder_error *error)
{
    const uint64_t had = (uint64_t)cJSON_GetArraySize(one->completions);
    const uint64_t wanted = self->options->count - SUNDER_MIN(had, self->options->count);
    while (yield->choices < wanted) {
        if (size_of(one->completions) > ENOUGH_BYTES)
            return sunder_fail(error, "its completions have reached the limit of %d MiB",
                               ENOUGH_BYTES >> 20);
        const sunder_chat_outcome outcome = sunder_chat_ask(
            self->chat, prompt, wanted - yield->choices, one->completions, yield, error);
        self->stopped = outcome == SUNDER_CHAT_FAILED;
        if (outcome != SUNDER_CHAT_ANSWERED)
            return false;
        if ((uint64_t)cJSON_GetArraySize(one->completions) > had) {
            if (!save(self, one, error))
                return false;
        } else if (yield->choices >= SUNDER_MIN(wanted, BARREN_CHOICES)) {
            return sunder_fail(error, "the model sent no usable text%s",
                               yield->cut_off ? "; raise --max-tokens" : "");
        }
    }
    self->has_result = true;
    return true;
}

static bool ask(proposer *self, const sunder_commission *one, const char *prompt,
                sunder_error *error)
{
    sunder_yield yield = {0};
    const bool collected = collect(self, one, prompt, &yield, error);
    if (!self->options->quiet && (collected || yield.choices > 0))
        report(one, &yield);
    return collected;
}

static bool show(proposer *self, sunder_buffer *prompt, sunder_error *error)
{
    if (self->commissions.all.count > 1)
        sunder_buffer_text(prompt, "\n---\n\n");
    const int failure = sunder_write(prompt);
    self->stopped = failure != 0;
    self->has_result |= !failure;
    return !failure || sunder_fail_to_print(error, failure);
}

static bool prompt_for(proposer *self, const sunder_commission *one, sunder_error *error)
{
    sunder_buffer prompt = {0};
    const bool done =
        print_prompt(&prompt, self, one->task, error) &&
        (self->chat ? ask(self, one, prompt.items, error) : show(self, &prompt, error));
    free(prompt.items);
    return done;
}

static bool attend_to(proposer *self, const sunder_commission *one)
{
    sunder_error error;
    const bool done = one->completions ? prompt_for(self, one, &error) : save(self, one, &error);
    if (!done) {
        sunder_fail_in(&error, one->task->name);
        sunder_warn(error.message);
    }
    return done;
}

static sunder_exit attend_to_all(proposer *self)
{
    bool complete = self->commissions.unreadable == 0;
    for (size_t i = 0; i < self->commissions.all.count && !self->stopped; i++)
        complete &= attend_to(self, &self->commissions.all.items[i]);
    if (complete)
        return SUNDER_EXIT_DONE;
    return self->has_result ? SUNDER_EXIT_NO_ANSWER : SUNDER_EXIT_TROUBLE;
}

static sunder_chat *open_chat(const sunder_invocation *invocation, sunder_endpoint *endpoint,
                              sunder_error *error)
{
    const sunder_options *options = &invocation->options;
    if (!options->asking.endpoint || !options->asking.model) {
        sunder_fail(error, "propose needs --endpoint URL and --llm NAME, which have no defaults; "
                           "--print-prompt shows what it would send");
        return NULL;
    }
    if (options->count > SUNDER_MAX_COMPLETIONS) {
        sunder_fail(error, "--count is at most %d for propose", SUNDER_MAX_COMPLETIONS);
        return NULL;
    }
    const sunder_chat_settings settings = {
        .model = options->asking.model,
        .temperature =
            sunder_invocation_gives(invocation, "temperature") ? options->asking.temperature : -1,
        .max_tokens = options->asking.max_tokens,
        .timeout = options->asking.timeout,
        .retries = options->asking.retries,
        .interrupted = sunder_interrupted,
        .notify = options->quiet ? NULL : sunder_warn,
    };
    return sunder_endpoint_parse(endpoint, options->asking.endpoint, options->asking.key_variable,
                                 error)
               ? sunder_chat_new(endpoint, settings, error)
               : NULL;
}

static sunder_exit propose(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    proposer self = {.options = &invocation->options, .planner = sunder_planner_new()};
    sunder_endpoint endpoint = {0};
    sunder_error error;
    const bool sending = !invocation->options.asking.print_prompt;
    if (sending)
        self.chat = open_chat(invocation, &endpoint, &error);
    const bool ready =
        (self.chat || !sending) && sunder_commissions_read(&self.commissions, invocation, &error);
    const sunder_exit status = ready ? attend_to_all(&self) : sunder_complain(&error);
    sunder_commissions_release(&self.commissions);
    sunder_chat_free(self.chat);
    sunder_endpoint_release(&endpoint);
    sunder_planner_free(self.planner);
    return status;
}

const sunder_command sunder_propose_command = {
    .name = "propose",
    .bit = SUNDER_PROPOSE,
    .operands = "TASKS...",
    .summary = "Ask an LLM for programs, and save them to guide solve",
    .example = "task.sl --endpoint http://localhost:8080/v1 --llm local --count 20",
    .interruptible = true,
    .lead = propose,
};
