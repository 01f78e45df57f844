#include "guide/proposals/odds.h"

#include <math.h>
#include <stdlib.h>

#include "grammar/logarithm.h"

enum {
    MOST_EXAMPLES = 8,
    MOST_CHARACTERS = 256,
};

/* What a string constant loses if no example has it, and gains if every example changes it. */
static const double STRANGER_BITS = 4;
static const double CHANGED_WEIGHT = 0.3;

/* What the examples say of a symbol. */
typedef struct relevance {
    double factor; /* 0 until it is known */
    double bonus;
} relevance;

static uint32_t occurrences(const sunder_type *type, sunder_value value, sunder_string part)
{
    if (type->kind != SUNDER_TYPE_STRING)
        return 0;
    uint32_t count = 0;
    for (size_t i = 0; i <= SUNDER_MIN(value.string->length, MOST_CHARACTERS); i++)
        count += sunder_string_has_at(*value.string, part, i);
    return count;
}

static relevance relevance_of(const sunder_term *head, const sunder_examples *examples)
{
    if (head->kind != SUNDER_TERM_LITERAL || head->literal.type->kind != SUNDER_TYPE_STRING)
        return (relevance){1, 0};
    const sunder_string text = *head->literal.value.string;
    const sunder_type *type = examples->type;
    const uint32_t count = SUNDER_MIN(examples->count, MOST_EXAMPLES);
    uint32_t lacking = 0;
    bool changed = true;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t after =
            occurrences(sunder_type_result(type), examples->items[i].output, text);
        uint32_t before = 0;
        for (uint32_t j = 0; j < sunder_type_arity(type); j++)
            before +=
                occurrences(sunder_type_parameter(type, j), examples->items[i].inputs[j], text);
        lacking += before + after == 0;
        changed = changed && before != after;
    }
    return (relevance){sunder_exp2(-STRANGER_BITS * lacking / count), changed ? CHANGED_WEIGHT : 0};
}

sunder_odds sunder_odds_of(const sunder_grammar *grammar, const uint32_t *symbols,
                           uint32_t symbol_count, const sunder_examples *examples,
                           sunder_arena *arena)
{
    const sunder_odds odds = {SUNDER_ARENA_NEW(arena, double, grammar->rule_count),
                              SUNDER_ARENA_NEW(arena, double, grammar->rule_count)};
    relevance *known = SUNDER_NEW(relevance, symbol_count);
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++) {
        double small = 0;
        double operators = 0;
        SUNDER_EACH_RULE (rule, grammar, n) {
            const size_t r = (size_t)(rule - grammar->rules);
            relevance *said = &known[symbols[r]];
            if (said->factor == 0)
                *said = relevance_of(rule->head, examples);
            /* The square root, since what a proposal lacks is often what the others lack too. */
            const double weight =
                sunder_exp2(-sunder_cost_bits(rule->cost) / 2) * said->factor + said->bonus;
            odds.small[r] = small += ldexp(weight, -(int)rule->arity);
            odds.operators[r] = operators += rule->arity > 0 ? weight : 0;
        }
    }
    free(known);
    return odds;
}
