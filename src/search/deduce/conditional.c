#include "search/deduce/conditional.h"

#include "search/inverse/inverse.h"

static bool is_choice(const sunder_term *head, uint32_t arguments)
{
    return arguments == 3 && head->kind == SUNDER_TERM_PRIMITIVE && head->primitive->conditional;
}

bool sunder_conditional_of(const sunder_grammar *grammar, uint32_t rule, sunder_conditional *found)
{
    const sunder_rule *candidate = &grammar->rules[rule];
    *found = (sunder_conditional){rule, 0, 1, 2, NULL};
    if (candidate->arity != 3 || is_choice(candidate->head, 3))
        return candidate->arity == 3;
    const sunder_term *body = candidate->head->primitive->body;
    if (!body || candidate->head->primitive->arity != 3 || body->kind != SUNDER_TERM_APPLY ||
        !is_choice(body->children[0], body->count - 1))
        return false;
    const sunder_term *yes = body->children[2];
    const sunder_term *no = body->children[3];
    if (yes->kind != SUNDER_TERM_INPUT || no->kind != SUNDER_TERM_INPUT)
        return false;
    *found = (sunder_conditional){rule, 3 - yes->index - no->index, yes->index, no->index,
                                  body->children[1]};
    return sunder_count_input(body, yes->index) == 1 && sunder_count_input(body, no->index) == 1;
}

bool sunder_conditional_find(const sunder_grammar *grammar, uint32_t nonterminal,
                             sunder_conditional *found)
{
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        if (sunder_conditional_of(grammar, (uint32_t)(rule - grammar->rules), found))
            return true;
    return false;
}
