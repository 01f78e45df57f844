#include "guide/steps/toolkit.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"

uint32_t sunder_toolkit_type(const sunder_toolkit *toolkit, const sunder_type *type)
{
    uint32_t number = 0;
    while (number < toolkit->types.count && !sunder_type_equal(toolkit->types.items[number], type))
        number++;
    return number;
}

bool sunder_given_equal(const sunder_given *a, const sunder_given *b)
{
    if (a->type != b->type || a->term->kind != b->term->kind)
        return false;
    if (a->term->kind == SUNDER_TERM_INPUT)
        return a->term->index == b->term->index;
    if (a->term->kind == SUNDER_TERM_PRIMITIVE)
        return strcmp(a->term->primitive->name, b->term->primitive->name) == 0;
    return sunder_value_equal(a->term->literal.type, a->term->literal.value,
                              b->term->literal.value);
}

static bool is_data(const sunder_type *type)
{
    return type->kind == SUNDER_TYPE_LIST ? is_data(type->element)
                                          : type->kind != SUNDER_TYPE_FUNCTION;
}

enum {
    NO_DATA = UINT32_MAX
};

/* By non-terminal. Release with free. */
static uint32_t *number_types(sunder_toolkit *toolkit, const sunder_grammar *grammar)
{
    uint32_t *numbers = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++) {
        const sunder_nonterminal *nonterminal = &grammar->nonterminals[n];
        const bool usable = is_data(nonterminal->type) && nonterminal->bound == 0;
        numbers[n] = usable ? sunder_toolkit_type(toolkit, nonterminal->type) : NO_DATA;
        if (numbers[n] == toolkit->types.count)
            SUNDER_PUSH(&toolkit->types, nonterminal->type);
    }
    return numbers;
}

static void add_given(sunder_toolkit *toolkit, sunder_given given)
{
    for (size_t i = 0; i < toolkit->givens.count; i++)
        if (sunder_given_equal(&toolkit->givens.items[i], &given))
            return;
    if (toolkit->givens.count < SUNDER_MOST_GIVENS)
        SUNDER_PUSH(&toolkit->givens, given);
}

static void add_action(sunder_toolkit *toolkit, const sunder_rule *rule, uint32_t result,
                       const uint32_t *types, sunder_table *known)
{
    sunder_action action = {.rule = rule, .arity = rule->arity, .result = result};
    uintptr_t key[SUNDER_MAX_ARITY + 2] = {(uintptr_t)rule->head->primitive, result};
    for (uint32_t i = 0; i < rule->arity; i++) {
        key[i + 2] = action.parameters[i] = types[rule->arguments[i]];
        if (action.parameters[i] == NO_DATA)
            return;
    }
    if (sunder_table_intern(known, key, sizeof key) == toolkit->actions.count)
        SUNDER_PUSH(&toolkit->actions, action);
}

sunder_toolkit sunder_toolkit_of(const sunder_grammar *grammar)
{
    sunder_toolkit toolkit = {0};
    sunder_table known = {0};
    uint32_t *types = number_types(&toolkit, grammar);
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        SUNDER_EACH_RULE (rule, grammar, n)
            if (types[n] != NO_DATA && rule->head->kind == SUNDER_TERM_INPUT)
                add_given(&toolkit, (sunder_given){rule->head, types[n]});
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        SUNDER_EACH_RULE (rule, grammar, n) {
            if (types[n] != NO_DATA && rule->arity == 0)
                add_given(&toolkit, (sunder_given){rule->head, types[n]});
            else if (types[n] != NO_DATA && sunder_rule_callee(rule))
                add_action(&toolkit, rule, types[n], types, &known);
        }
    free(types);
    sunder_table_release(&known);
    return toolkit;
}

void sunder_toolkit_release(sunder_toolkit *toolkit)
{
    free(toolkit->types.items);
    free(toolkit->actions.items);
    free(toolkit->givens.items);
}
