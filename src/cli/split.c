/* sunder split: a grammar's shares, and how even they are by each measure. */
#include "base/clock.h"
#include "cli/output.h"
#include "cli/subject.h"
#include "grammar/balance.h"
#include "grammar/print.h"
#include "search/plan.h"
#include "task/record.h"

typedef struct survey {
    const sunder_subject *subject;
    const sunder_split *split;
    const sunder_balance_report *balance;
    double seconds; /* to split, not to measure */
} survey;

static void print_likeliest_prefix(sunder_buffer *out, const sunder_grammar *grammar,
                                   const sunder_prefixes *share)
{
    const sunder_prefix *likeliest = NULL;
    for (uint32_t i = 0; i < share->count; i++)
        if (!likeliest || share->items[i].cost < likeliest->cost)
            likeliest = &share->items[i];
    if (likeliest)
        sunder_prefix_print(out, grammar, likeliest);
}

static void print_shares(sunder_buffer *out, const survey *self)
{
    const sunder_balance_report *balance = self->balance;
    sunder_buffer_text(out, "share  prefixes  probability   programs  likeliest prefix\n");
    for (uint32_t i = 0; i < self->split->count; i++) {
        const double programs =
            balance->level_count ? balance->levels[balance->level_count - 1].programs.shares[i] : 0;
        sunder_buffer_format(out, "%5u  %8u  %11.6f  %9.3g  ", i, self->split->shares[i].count,
                             balance->probability.shares[i], programs);
        print_likeliest_prefix(out, self->subject->grammar, &self->split->shares[i]);
        sunder_buffer_text(out, "\n");
    }
    sunder_buffer_text(out, "\n");
}

static void print_as_text(sunder_buffer *out, const survey *self)
{
    const sunder_balance_report *balance = self->balance;
    if (!self->subject->options->quiet)
        print_shares(out, self);
    sunder_buffer_format(out, "Split into %u in %.3f s. Mean share over largest:\n",
                         self->split->count, self->seconds);
    sunder_buffer_format(out, "  %.3f  by probability\n", balance->probability.evenness);
    if (balance->sqrt_mass.shares)
        sunder_buffer_format(out, "  %.3f  by square-root mass\n", balance->sqrt_mass.evenness);
    for (uint32_t i = 0; i < balance->level_count; i++) {
        const sunder_balance_level *level = &balance->levels[i];
        sunder_buffer_format(out, "  %.3f  by count, of the %.3g programs up to %.1f bits\n",
                             level->programs.evenness, level->programs.total,
                             sunder_cost_bits(level->cost));
    }
}

static void add_measure(cJSON *entry, const survey *self, const sunder_measure *measure)
{
    cJSON_AddNumberToObject(entry, "balance", measure->evenness);
    cJSON_AddNumberToObject(entry, "total", measure->total);
    if (!self->subject->options->quiet)
        cJSON_AddItemToObject(entry, "shares",
                              cJSON_CreateDoubleArray(measure->shares, (int)self->split->count));
}

static void print_as_json(sunder_buffer *out, const survey *self)
{
    const sunder_balance_report *balance = self->balance;
    uint64_t prefixes = 0;
    for (uint32_t i = 0; i < self->split->count; i++)
        prefixes += self->split->shares[i].count;

    cJSON *record = cJSON_CreateObject();
    sunder_record_add_integer(record, "shares", self->split->count);
    sunder_record_add_integer(record, "prefixes", prefixes);
    sunder_record_add_seconds(record, "seconds", self->seconds);
    add_measure(cJSON_AddObjectToObject(record, "by_probability"), self, &balance->probability);
    if (balance->sqrt_mass.shares)
        add_measure(cJSON_AddObjectToObject(record, "by_sqrt_mass"), self, &balance->sqrt_mass);
    cJSON *levels = cJSON_AddArrayToObject(record, "by_count");
    for (uint32_t i = 0; i < balance->level_count; i++) {
        cJSON *level = cJSON_CreateObject();
        cJSON_AddNumberToObject(level, "cost", sunder_cost_bits(balance->levels[i].cost));
        add_measure(level, self, &balance->levels[i].programs);
        cJSON_AddItemToArray(levels, level);
    }
    cJSON_AddStringToObject(record, "dsl", self->subject->dsl);
    sunder_options_record(self->subject->options, SUNDER_SPLIT, record);
    sunder_record_finish(out, record);
}

static sunder_balance balance_of(sunder_division division)
{
    if (division == SUNDER_DIVIDE_PROBABILITY)
        return SUNDER_BALANCE_PROBABILITY;
    return division == SUNDER_DIVIDE_SQRT ? SUNDER_BALANCE_SQRT : SUNDER_BALANCE_COUNT;
}

static sunder_exit split_and_measure(const sunder_subject *subject)
{
    const sunder_options *options = subject->options;
    const double start = sunder_now();
    sunder_split *split = sunder_grammar_split(subject->grammar, options->shares,
                                               balance_of(options->settings.division));
    const double seconds = sunder_now() - start;
    sunder_balance_report *balance = sunder_split_measure(subject->grammar, split);

    const survey self = {subject, split, balance, seconds};
    sunder_buffer text = {0};
    if (options->json)
        print_as_json(&text, &self);
    else
        print_as_text(&text, &self);
    sunder_balance_report_free(balance);
    sunder_split_free(split);
    return sunder_print(&text);
}

static sunder_exit show_split(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    return sunder_with_subject(invocation, split_and_measure);
}

const sunder_command sunder_split_command = {
    .name = "split",
    .bit = SUNDER_SPLIT,
    .operands = "[FILE.sl]",
    .summary = "Cut a grammar into shares and show how even they are",
    .example = "--dsl deepcoder --depth 6 --weights random --shares 64",
    .lead = show_split,
};
