/* From the root down, since a term's heads leave few rules to try. */
#include <assert.h>
#include <string.h>

#include "base/table.h"
#include "grammar/derive.h"

/* A bound name, before those that lie further out. */
typedef struct binding {
    const struct binding *outer;
    const sunder_term *term;     /* what a `let` bound it to; NULL for a lambda's parameter */
    const struct binding *names; /* that the term can see */
    uint32_t level;              /* of a parameter: how many the derivation has bound before it */
} binding;

/* A subterm, where it stands. */
typedef struct part {
    const sunder_term *term;
    const binding *names;
} part;

typedef struct deriver {
    const sunder_grammar *grammar;
    sunder_derivation *rules;
    size_t most_rules;
    sunder_table failures; /* without these, polymorphism could take exponential time */
    sunder_arena arena;
} deriver;

static const binding *bind(deriver *d, binding name)
{
    return sunder_arena_copy(&d->arena, &name, sizeof name);
}

static const binding *look_up(part at)
{
    for (uint32_t i = 0; at.names && i < at.term->index; i++)
        at.names = at.names->outer;
    assert(at.names);
    return at.names;
}

/* Goes past each `let`, and from each of its names to what that stands for. */
static part resolve(deriver *d, part at)
{
    if (at.term->kind == SUNDER_TERM_BOUND && look_up(at)->term)
        return resolve(d, (part){look_up(at)->term, look_up(at)->names});
    if (at.term->kind != SUNDER_TERM_LET)
        return at;
    part body = {at.term->children[at.term->count - 1], at.names};
    for (uint32_t i = 0; i + 1 < at.term->count; i++)
        body.names = bind(d, (binding){body.names, at.term->children[i], at.names, 0});
    return resolve(d, body);
}

static bool is_same_head(const sunder_term *head, part at, uint32_t bound)
{
    const sunder_term *term = at.term;
    if (head->kind != term->kind)
        return false;
    switch (term->kind) {
    case SUNDER_TERM_LITERAL:
        return sunder_type_equal(head->literal.type, term->literal.type) &&
               sunder_value_equal(term->literal.type, head->literal.value, term->literal.value);
    case SUNDER_TERM_INPUT:
        return head->index == term->index;
    case SUNDER_TERM_BOUND:
        return head->index == bound - 1 - look_up(at)->level;
    case SUNDER_TERM_PRIMITIVE:
        /* A grammar has its own copies of derived primitives. */
        return head->primitive == term->primitive ||
               (sunder_primitive_is_derived(term->primitive) &&
                strcmp(head->primitive->name, term->primitive->name) == 0);
    default:
        return head->parameters == term->parameters;
    }
}

static bool derive(deriver *d, uint32_t nonterminal, part at, uint32_t bound);

static bool derive_arguments(deriver *d, const sunder_rule *rule, part at, uint32_t bound)
{
    if (at.term->kind == SUNDER_TERM_LAMBDA) {
        part body = {at.term->children[0], at.names};
        for (uint32_t i = 0; i < at.term->parameters; i++)
            body.names = bind(d, (binding){.outer = body.names, .level = bound++});
        return derive(d, rule->arguments[0], body, bound);
    }
    for (uint32_t i = 0; i < rule->arity; i++)
        if (!derive(d, rule->arguments[i], (part){at.term->children[i + 1], at.names}, bound))
            return false;
    return true;
}

/* `bound` counts the parameters of the lambdas around it. */
static bool derive(deriver *d, uint32_t nonterminal, part at, uint32_t bound)
{
    const uintptr_t key[] = {(uintptr_t)at.term, nonterminal};
    const size_t start = d->rules->count;
    uint32_t unused = 0;
    if (start == d->most_rules || sunder_table_find(&d->failures, key, sizeof key, &unused))
        return false;
    at = resolve(d, at);
    const bool is_call = at.term->kind == SUNDER_TERM_APPLY;
    const part head = is_call ? resolve(d, (part){at.term->children[0], at.names}) : at;
    if (is_call && head.term->kind == SUNDER_TERM_LAMBDA)
        return false;
    SUNDER_EACH_RULE (rule, d->grammar, nonterminal) {
        if (rule->arity != at.term->count - is_call || !is_same_head(rule->head, head, bound))
            continue;
        SUNDER_PUSH(d->rules, (uint32_t)(rule - d->grammar->rules));
        if (derive_arguments(d, rule, at, bound))
            return true;
        d->rules->count = start;
    }
    sunder_table_intern(&d->failures, key, sizeof key);
    return false;
}

bool sunder_grammar_derive_term(const sunder_grammar *grammar, const sunder_term *program,
                                sunder_derivation *derivation)
{
    deriver d = {.grammar = grammar,
                 .rules = derivation,
                 .most_rules = derivation->count + SUNDER_LONGEST_DERIVATION};
    const bool derived = derive(&d, SUNDER_START, (part){program, NULL}, 0);
    sunder_table_release(&d.failures);
    sunder_arena_release(&d.arena);
    return derived;
}
