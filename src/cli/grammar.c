/* sunder grammar: the rules, and how many programs they derive. */
#include <stdlib.h>

#include "cli/output.h"
#include "cli/subject.h"
#include "constraint/rider.h"
#include "grammar/count.h"
#include "grammar/print.h"
#include "task/record.h"

static void print_as_json(sunder_buffer *out, const sunder_subject *subject, const char *programs)
{
    cJSON *record = cJSON_CreateObject();
    cJSON_AddStringToObject(
        record, sunder_grammar_has_checks(subject->grammar) ? "programs_at_most" : "programs",
        programs);
    sunder_record_add_integer(record, "nonterminals", subject->grammar->nonterminal_count);
    sunder_record_add_integer(record, "rules", subject->grammar->rule_count);
    cJSON_AddStringToObject(record, "dsl", subject->dsl);
    sunder_options_record(subject->options, SUNDER_GRAMMAR, record);
    sunder_record_finish(out, record);
}

static void print_as_text(sunder_buffer *out, const sunder_subject *subject, const char *programs)
{
    if (!subject->options->quiet)
        sunder_grammar_print(out, subject->grammar);
    sunder_buffer_format(out, "non-terminals: %u, rules: %u, programs%s: %s\n",
                         subject->grammar->nonterminal_count, subject->grammar->rule_count,
                         sunder_grammar_has_checks(subject->grammar) ? " at most" : "", programs);
}

static sunder_exit describe(const sunder_subject *subject)
{
    sunder_buffer programs = {0};
    sunder_buffer text = {0};
    sunder_error error;
    const bool counted = sunder_grammar_count(subject->grammar, &programs, &error);
    if (counted && subject->options->json)
        print_as_json(&text, subject, programs.items);
    else if (counted)
        print_as_text(&text, subject, programs.items);
    free(programs.items);
    return counted ? sunder_print(&text) : sunder_complain(&error);
}

static sunder_exit show_grammar(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    return sunder_with_subject(invocation, describe);
}

const sunder_command sunder_grammar_command = {
    .name = "grammar",
    .bit = SUNDER_GRAMMAR,
    .operands = "[FILE.sl]",
    .summary = "Print a weighted grammar and count its programs",
    .example = "--dsl deepcoder --type 'list(int) -> list(int)' --depth 4",
    .lead = show_grammar,
};
