#include "grammar/body.h"

#include <stdlib.h>

static const sunder_type *with_parameter(sunder_arena *arena, const sunder_type *whole,
                                         const sunder_type *last)
{
    if (whole->kind != SUNDER_TYPE_FUNCTION)
        return last;
    return sunder_function_type(arena, whole->parameter,
                                with_parameter(arena, whole->result, last));
}

/* Fills `numbers` with one more than the new number of each non-terminal that `body` reaches. */
static sunder_grammar reach(const sunder_grammar *whole, uint32_t body, uint32_t *numbers,
                            sunder_arena *arena)
{
    sunder_grammar part = {
        .nonterminals = SUNDER_ARENA_NEW(arena, sunder_nonterminal, whole->nonterminal_count)};
    part.nonterminals[0] = whole->nonterminals[body];
    numbers[body] = part.nonterminal_count = 1;
    for (uint32_t n = 0; n < part.nonterminal_count; n++) {
        const sunder_rule *rules = whole->rules + part.nonterminals[n].first_rule;
        part.rule_count += part.nonterminals[n].rule_count;
        for (uint32_t r = 0; r < part.nonterminals[n].rule_count; r++)
            for (uint32_t i = 0; i < rules[r].arity; i++)
                if (!numbers[rules[r].arguments[i]]) {
                    part.nonterminals[part.nonterminal_count] =
                        whole->nonterminals[rules[r].arguments[i]];
                    numbers[rules[r].arguments[i]] = ++part.nonterminal_count;
                }
    }
    return part;
}

sunder_grammar sunder_grammar_of_part(const sunder_grammar *whole, uint32_t start,
                                      sunder_arena *arena, const uint32_t **origins)
{
    uint32_t *numbers = SUNDER_NEW(uint32_t, whole->nonterminal_count);
    sunder_grammar part = reach(whole, start, numbers, arena);
    part.type = with_parameter(arena, whole->type, whole->nonterminals[start].type);
    part.rules = SUNDER_ARENA_NEW(arena, sunder_rule, part.rule_count);
    uint32_t *from = SUNDER_ARENA_NEW(arena, uint32_t, part.rule_count);
    for (uint32_t n = 0, next = 0; n < part.nonterminal_count; n++) {
        sunder_nonterminal *nonterminal = &part.nonterminals[n];
        const uint32_t first = nonterminal->first_rule;
        nonterminal->first_rule = next;
        for (uint32_t r = first; r < first + nonterminal->rule_count; r++, next++) {
            sunder_rule rule = whole->rules[r];
            uint32_t *arguments = SUNDER_ARENA_NEW(arena, uint32_t, rule.arity);
            for (uint32_t i = 0; i < rule.arity; i++)
                arguments[i] = numbers[rule.arguments[i]] - 1;
            rule.arguments = arguments;
            part.rules[next] = rule;
            from[next] = r;
        }
    }
    free(numbers);
    *origins = from;
    return part;
}

sunder_grammar sunder_grammar_of_body(const sunder_grammar *whole, uint32_t body,
                                      const sunder_type *parameter, sunder_arena *arena,
                                      const uint32_t **origins)
{
    sunder_grammar part = sunder_grammar_of_part(whole, body, arena, origins);
    part.type = with_parameter(
        arena, whole->type, sunder_function_type(arena, parameter, whole->nonterminals[body].type));
    const sunder_term input = {.kind = SUNDER_TERM_INPUT, .index = sunder_type_arity(whole->type)};
    const sunder_term *item = sunder_arena_copy(arena, &input, sizeof input);
    for (uint32_t n = 0; n < part.nonterminal_count; n++) {
        sunder_nonterminal *nonterminal = &part.nonterminals[n];
        if (--nonterminal->bound == 0)
            nonterminal->scope = 0;
        SUNDER_EACH_RULE (rule, &part, n)
            if (rule->head->kind == SUNDER_TERM_BOUND && rule->head->index == nonterminal->bound)
                rule->head = item;
    }
    return part;
}
