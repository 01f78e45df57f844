#include "base/table.h"
#include "grammar/builder.h"
#include "grammar/prefix.h"

/* The new grammar is a start, then the old non-terminals for the holes, then a trie of the
 * prefixes. A prefix runs down a path: the arguments to its left are finished terms, and those to
 * its right are holes. Prefixes share non-terminals as far as they agree on both. */
typedef struct restrictor {
    const sunder_grammar *grammar;
    sunder_builder builder;
    sunder_table steps; /* numbers the trie's non-terminals */
} restrictor;

/* What leads to one of the trie's non-terminals. */
typedef struct step {
    uint32_t owner; /* or FINISHED_TERM */
    uint32_t rule;
    uint32_t finished[SUNDER_MAX_ARITY]; /* arguments; the rest are 0 */
} step;

#define FINISHED_TERM UINT32_MAX

static uint32_t renumbered(uint32_t nonterminal)
{
    return nonterminal + 1;
}

/* The first `given` arguments are new non-terminals; the others stay what they were. */
static void add_rule(restrictor *r, uint32_t owner, sunder_rule rule, const uint32_t *first,
                     uint32_t given)
{
    uint32_t arguments[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; i < rule.arity; i++)
        arguments[i] = i < given ? first[i] : renumbered(rule.arguments[i]);
    rule.arguments = arguments;
    sunder_builder_rule(&r->builder, owner, rule);
}

/* Finds where a step leads, and returns true if that had to be made, in the image of `old`. */
static bool take_step(restrictor *r, const step *taken, uint32_t old, uint32_t *nonterminal)
{
    *nonterminal = renumbered(r->grammar->nonterminal_count) +
                   sunder_table_intern(&r->steps, taken, sizeof *taken);
    if (*nonterminal < r->builder.nonterminals.count)
        return false;
    sunder_builder_nonterminal(&r->builder, r->grammar->nonterminals[old]);
    return true;
}

/* A non-terminal for just the term of `old` whose rules start at *next; moves past them. */
static uint32_t add_term(restrictor *r, uint32_t old, const uint32_t **next)
{
    step term = {.owner = FINISHED_TERM, .rule = *(*next)++};
    const sunder_rule *rule = &r->grammar->rules[term.rule];
    for (uint32_t i = 0; i < rule->arity; i++)
        term.finished[i] = add_term(r, rule->arguments[i], next);
    uint32_t nonterminal = 0;
    if (take_step(r, &term, old, &nonterminal))
        add_rule(r, nonterminal, *rule, term.finished, rule->arity);
    return nonterminal;
}

/* Whether the term whose rules start at `next` is over, with more to follow before `end`. */
static bool is_left_behind(const sunder_grammar *grammar, const uint32_t *next, const uint32_t *end)
{
    for (uint32_t open = 1; open > 0 && next < end; next++)
        open += grammar->rules[*next].arity - 1;
    return next < end;
}

static void add_path(restrictor *r, uint32_t owner, const uint32_t *next, const uint32_t *end)
{
    step down = {.owner = owner, .rule = *next++};
    const sunder_rule *rule = &r->grammar->rules[down.rule];
    if (next == end) {
        add_rule(r, owner, *rule, down.finished, 0);
        return;
    }
    uint32_t position = 0;
    for (; is_left_behind(r->grammar, next, end); position++)
        down.finished[position] = add_term(r, rule->arguments[position], &next);
    if (take_step(r, &down, rule->arguments[position], &down.finished[position]))
        add_rule(r, owner, *rule, down.finished, position + 1);
    add_path(r, down.finished[position], next, end);
}

static void copy_rules(restrictor *r, uint32_t owner, uint32_t old)
{
    SUNDER_EACH_RULE (rule, r->grammar, old)
        add_rule(r, owner, *rule, rule->arguments, 0);
}

sunder_grammar *sunder_grammar_restrict(const sunder_grammar *grammar,
                                        const sunder_prefixes *prefixes)
{
    restrictor r = {.grammar = grammar};
    sunder_builder_nonterminal(&r.builder, grammar->nonterminals[SUNDER_START]);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        copy_rules(&r, sunder_builder_nonterminal(&r.builder, grammar->nonterminals[i]), i);
    for (uint32_t i = 0; i < prefixes->count; i++) {
        const sunder_prefix *prefix = &prefixes->items[i];
        if (prefix->rule_count == 0)
            copy_rules(&r, SUNDER_START, SUNDER_START);
        else
            add_path(&r, SUNDER_START, prefix->rules, prefix->rules + prefix->rule_count);
    }
    sunder_table_release(&r.steps);
    sunder_grammar *part = sunder_builder_finish(&r.builder, grammar->type);
    sunder_grammar_set_rider(part, grammar->rider, grammar->rider_size);
    return part;
}
