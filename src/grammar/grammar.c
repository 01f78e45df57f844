#include "grammar/grammar.h"

#include <stdlib.h>

void sunder_grammar_free(sunder_grammar *grammar)
{
    if (grammar)
        sunder_arena_release(&grammar->arena);
    free(grammar);
}

void sunder_grammar_set_rider(sunder_grammar *grammar, const char *bytes, size_t size)
{
    grammar->rider = size ? sunder_arena_copy(&grammar->arena, bytes, size) : NULL;
    grammar->rider_size = size;
}

size_t sunder_derivation_length(const sunder_grammar *grammar, const uint32_t *derivation)
{
    size_t length = 0;
    for (size_t holes = 1; holes > 0; holes--)
        holes += grammar->rules[derivation[length++]].arity;
    return length;
}

void sunder_derivation_append(sunder_derivation *out, const uint32_t *rules, size_t count)
{
    for (size_t i = 0; i < count; i++)
        SUNDER_PUSH(out, rules[i]);
}

/* Without recursion, since a grammar may be deeper than the stack. */
const sunder_term *sunder_grammar_term(const sunder_grammar *grammar, const uint32_t *derivation,
                                       sunder_arena *arena)
{
    typedef struct hole {
        const sunder_term **place;
        const struct hole *next;
    } hole;
    const sunder_term *root = NULL;
    const hole first = {&root, NULL};
    for (const hole *holes = &first; holes; derivation++) {
        const sunder_rule *rule = &grammar->rules[*derivation];
        const sunder_term **place = holes->place;
        holes = holes->next;
        *place = rule->head;
        if (rule->arity == 0)
            continue;
        const sunder_term **children =
            SUNDER_ARENA_NEW(arena, const sunder_term *, rule->arity + 1);
        children[0] = rule->head;
        sunder_term whole = {
            .kind = SUNDER_TERM_APPLY, .count = rule->arity + 1, .children = children};
        if (rule->head->kind == SUNDER_TERM_LAMBDA)
            whole = (sunder_term){SUNDER_TERM_LAMBDA, 1, children + 1,
                                  .parameters = rule->head->parameters};
        *place = sunder_arena_copy(arena, &whole, sizeof whole);
        for (uint32_t i = rule->arity; i > 0; i--)
            holes = sunder_arena_copy(arena, &(hole){&children[i], holes}, sizeof(hole));
    }
    return root;
}

/* Kahn's algorithm from the start down, which fills the order from its end. */
uint32_t *sunder_grammar_bottom_up(const sunder_grammar *grammar)
{
    uint32_t *uses = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        for (uint32_t j = 0; j < grammar->rules[i].arity; j++)
            uses[grammar->rules[i].arguments[j]]++;
    uint32_t *order = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
    uint32_t left = grammar->nonterminal_count;
    if (uses[SUNDER_START] == 0)
        order[--left] = SUNDER_START;
    for (uint32_t next = grammar->nonterminal_count; next-- > left;)
        SUNDER_EACH_RULE (rule, grammar, order[next])
            for (uint32_t i = 0; i < rule->arity; i++)
                if (--uses[rule->arguments[i]] == 0)
                    order[--left] = rule->arguments[i];
    free(uses);
    if (left == 0)
        return order;
    free(order);
    return NULL;
}

bool sunder_grammar_is_finite(const sunder_grammar *grammar)
{
    uint32_t *order = sunder_grammar_bottom_up(grammar);
    const bool finite = order != NULL;
    free(order);
    return finite;
}
