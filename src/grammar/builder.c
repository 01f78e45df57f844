#include "grammar/builder.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/allowance.h"
#include "base/table.h"

/* From finishing a grammar to starting its search, which nothing interrupts. */
#define BYTES_PER_RULE 400
#define SECONDS_PER_RULE 1.5e-6

uint32_t sunder_builder_nonterminal(sunder_builder *builder, sunder_nonterminal nonterminal)
{
    nonterminal.first_rule = nonterminal.rule_count = 0;
    SUNDER_PUSH(&builder->nonterminals, nonterminal);
    return (uint32_t)builder->nonterminals.count - 1;
}

void sunder_builder_rule(sunder_builder *builder, uint32_t owner, sunder_rule rule)
{
    assert(rule.cost >= 0 && rule.arity <= SUNDER_MAX_ARITY);
    rule.arguments =
        sunder_arena_copy(&builder->arena, rule.arguments, rule.arity * sizeof *rule.arguments);
    SUNDER_PUSH(&builder->rules, rule);
    SUNDER_PUSH(&builder->owners, owner);
}

size_t sunder_most_rules(void)
{
    return SUNDER_MIN(sunder_allowed_memory() / BYTES_PER_RULE, SUNDER_MAX_RULES);
}

bool sunder_builder_has_room(const sunder_builder *builder, size_t count, sunder_error *error)
{
    const size_t rules = builder->rules.count + count;
    if (rules > SUNDER_MAX_RULES)
        return sunder_fail(error,
                           "the grammar would pass the limit of %d rules; lower the bounds on "
                           "depth, size or type size, or leave them out",
                           SUNDER_MAX_RULES);
    return (rules <= sunder_most_rules() && sunder_claim_time(SECONDS_PER_RULE * (double)rules)) ||
           sunder_fail(error,
                       "the grammar has more rules than --%s leaves room for; raise that, or lower "
                       "the bounds on depth, size or type size",
                       sunder_is_overdue() ? "timeout" : "memory");
}

/* All that the builder holds, with the rules sorted by owner. It lives in the builder. */
static sunder_grammar draft_of(sunder_builder *builder)
{
    sunder_grammar draft = {
        .nonterminals = builder->nonterminals.items,
        .nonterminal_count = (uint32_t)builder->nonterminals.count,
        .rules = SUNDER_ARENA_NEW(&builder->arena, sunder_rule, builder->rules.count),
        .rule_count = (uint32_t)builder->rules.count,
    };
    for (uint32_t i = 0; i < draft.rule_count; i++)
        draft.nonterminals[builder->owners.items[i]].rule_count++;
    for (uint32_t i = 0, end = 0; i < draft.nonterminal_count; i++)
        draft.nonterminals[i].first_rule = end += draft.nonterminals[i].rule_count;
    for (uint32_t i = draft.rule_count; i-- > 0;)
        draft.rules[--draft.nonterminals[builder->owners.items[i]].first_rule] =
            builder->rules.items[i];
    return draft;
}

/* Moves the useful part of a draft into a grammar. */
typedef struct copier {
    const sunder_grammar *draft;
    sunder_grammar *grammar;
    sunder_cost *cheapest; /* by number in the draft */
    uint32_t *numbers;     /* by number in the draft: one more than the new one, or 0 */
    sunder_table originals;
    SUNDER_VECTOR(const void *) copies; /* of `originals` */
} copier;

/* Where the copy of `original` is kept; it holds NULL at first. */
static const void **copy_slot(copier *c, const void *original)
{
    const uint32_t number = sunder_table_intern(&c->originals, &original, sizeof original);
    if (number == c->copies.count)
        SUNDER_PUSH(&c->copies, NULL);
    return &c->copies.items[number];
}

static uint32_t reach(copier *c, uint32_t drafted)
{
    if (c->numbers[drafted])
        return c->numbers[drafted] - 1;
    sunder_arena *arena = &c->grammar->arena;
    sunder_nonterminal nonterminal = c->draft->nonterminals[drafted];
    const void **type = copy_slot(c, nonterminal.type);
    if (!*type)
        *type = sunder_type_copy(arena, nonterminal.type);
    nonterminal.type = *type;
    if (nonterminal.parent)
        nonterminal.parent =
            sunder_arena_string(arena, nonterminal.parent, strlen(nonterminal.parent));
    c->grammar->nonterminals[c->grammar->nonterminal_count] = nonterminal;
    c->numbers[drafted] = ++c->grammar->nonterminal_count;
    return c->numbers[drafted] - 1;
}

static void copy_if_productive(copier *c, sunder_rule rule)
{
    for (uint32_t i = 0; i < rule.arity; i++)
        if (c->cheapest[rule.arguments[i]] == SUNDER_COST_INFINITE)
            return;
    uint32_t *arguments = SUNDER_ARENA_NEW(&c->grammar->arena, uint32_t, rule.arity);
    for (uint32_t i = 0; i < rule.arity; i++)
        arguments[i] = reach(c, rule.arguments[i]);
    const void **head = copy_slot(c, rule.head);
    if (!*head)
        *head = sunder_term_copy(&c->grammar->arena, rule.head);
    rule.head = *head;
    rule.arguments = arguments;
    c->grammar->rules[c->grammar->rule_count++] = rule;
}

static void copy_useful(const sunder_grammar *draft, sunder_grammar *grammar)
{
    copier c = {
        .draft = draft,
        .grammar = grammar,
        .cheapest = SUNDER_NEW(sunder_cost, draft->nonterminal_count),
        .numbers = SUNDER_NEW(uint32_t, draft->nonterminal_count),
    };
    sunder_grammar_cheapest(draft, c.cheapest);
    reach(&c, SUNDER_START);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++) {
        /* Until its turn, a non-terminal points at its rules in the draft. */
        sunder_nonterminal *nonterminal = &grammar->nonterminals[i];
        const sunder_rule *rules = draft->rules + nonterminal->first_rule;
        nonterminal->first_rule = grammar->rule_count;
        for (uint32_t j = 0; j < nonterminal->rule_count; j++)
            copy_if_productive(&c, rules[j]);
        nonterminal->rule_count = grammar->rule_count - nonterminal->first_rule;
    }
    free(c.cheapest);
    free(c.numbers);
    free(c.copies.items);
    sunder_table_release(&c.originals);
}

sunder_grammar *sunder_builder_finish(sunder_builder *builder, const sunder_type *type)
{
    assert(builder->nonterminals.count > 0);
    const sunder_grammar draft = draft_of(builder);
    sunder_grammar *grammar = SUNDER_NEW(sunder_grammar, 1);
    grammar->type = sunder_type_copy(&grammar->arena, type);
    grammar->nonterminals =
        SUNDER_ARENA_NEW(&grammar->arena, sunder_nonterminal, draft.nonterminal_count);
    grammar->rules = SUNDER_ARENA_NEW(&grammar->arena, sunder_rule, draft.rule_count);
    copy_useful(&draft, grammar);
    sunder_builder_release(builder);
    return grammar;
}

void sunder_builder_release(sunder_builder *builder)
{
    free(builder->nonterminals.items);
    free(builder->rules.items);
    free(builder->owners.items);
    sunder_arena_release(&builder->arena);
    *builder = (sunder_builder){0};
}
