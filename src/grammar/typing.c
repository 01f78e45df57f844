#include "grammar/typing.h"

#include <stdlib.h>

#include "base/allowance.h"

enum {
    MOST_TRANSITIONS = 20000000,
    BYTES_PER_TRANSITION = 8,
};

typedef SUNDER_VECTOR(uint32_t) numbers;

/* A grammar shares its types and its heads, so addresses tell them apart. */
static uint32_t number_of(sunder_table *table, const void *address, uint32_t scope, uint32_t detail)
{
    const uintptr_t key[] = {(uintptr_t)address, scope, detail};
    return sunder_table_intern(table, key, sizeof key);
}

/* The same type in another scope has other terms, and so counts as another. */
static uint32_t type_number(sunder_table *table, const sunder_nonterminal *nonterminal)
{
    return number_of(table, nonterminal->type, nonterminal->scope, 0);
}

/* A lambda counts as if its parameters' types were written out. To follow a body through all of
 * their choices at once would take millions of states. */
static uint32_t symbol_number(sunder_table *table, const sunder_grammar *grammar, uint32_t owner,
                              const sunder_rule *rule)
{
    const bool binds = rule->head->kind == SUNDER_TERM_LAMBDA;
    return number_of(table, rule->head,
                     grammar->nonterminals[binds ? rule->arguments[0] : owner].scope, rule->arity);
}

sunder_typing sunder_typing_of(const sunder_grammar *grammar)
{
    sunder_typing typing = {.signature_of = SUNDER_NEW(uint32_t, grammar->rule_count)};
    sunder_table types = {0};
    sunder_table symbols = {0};
    sunder_table signatures = {0};
    sunder_table uses = {0};
    for (uint32_t owner = 0; owner < grammar->nonterminal_count; owner++) {
        SUNDER_EACH_RULE (rule, grammar, owner) {
            sunder_signature made = {
                .symbol = symbol_number(&symbols, grammar, owner, rule),
                .arity = rule->arity,
                .result = type_number(&types, &grammar->nonterminals[owner]),
            };
            for (uint32_t i = 0; i < rule->arity; i++)
                made.arguments[i] = type_number(&types, &grammar->nonterminals[rule->arguments[i]]);
            const uint32_t number = sunder_table_intern(&signatures, &made, sizeof made);
            typing.signature_of[rule - grammar->rules] = number;
            if (number < typing.signatures.count)
                continue;
            SUNDER_PUSH(&typing.signatures, made);
            const uint32_t use[] = {made.symbol, made.result};
            typing.is_overloaded |= sunder_table_intern(&uses, use, sizeof use) != number;
        }
    }
    sunder_table_release(&types);
    sunder_table_release(&symbols);
    sunder_table_release(&signatures);
    sunder_table_release(&uses);
    return typing;
}

static uint32_t kind_of(sunder_typing *typing, sunder_set signatures)
{
    uint32_t *types = SUNDER_NEW(uint32_t, signatures.count);
    for (size_t i = 0; i < signatures.count; i++)
        types[i] = typing->signatures.items[signatures.items[i]].result;
    sunder_sort_numbers(types, signatures.count);
    size_t distinct = 1;
    for (size_t i = 1; i < signatures.count; i++)
        if (types[i] != types[distinct - 1])
            types[distinct++] = types[i];
    const uint32_t kind = sunder_sets_intern(&typing->kinds, types, distinct);
    free(types);
    return kind;
}

static bool is_final(const sunder_typing *typing, const sunder_typing_state *state)
{
    return state->position == typing->signatures.items[state->signatures.items[0]].arity;
}

/* Consumes the signatures. */
static uint32_t state_for(sunder_typing *typing, numbers fitting, uint32_t position)
{
    if (fitting.count == 0)
        return SUNDER_ILL_TYPED;
    SUNDER_PUSH(&fitting, position);
    const uint32_t number = sunder_sets_intern(&typing->state_keys, fitting.items, fitting.count);
    if (number == typing->states.count) {
        sunder_typing_state state = {
            .signatures = {typing->state_keys.all.items[number].items, fitting.count - 1},
            .position = position,
        };
        if (is_final(typing, &state))
            state.kind = kind_of(typing, state.signatures);
        SUNDER_PUSH(&typing->states, state);
    }
    free(fitting.items);
    return number;
}

static uint32_t state_after(sunder_typing *typing, sunder_typing_state state, sunder_set kind)
{
    numbers fitting = {0};
    for (size_t i = 0; i < state.signatures.count; i++) {
        const uint32_t number = state.signatures.items[i];
        if (sunder_set_holds(kind, typing->signatures.items[number].arguments[state.position]))
            SUNDER_PUSH(&fitting, number);
    }
    return state_for(typing, fitting, state.position + 1);
}

/* Symbols are numbered in the order of their first signatures. */
static void add_first_states(sunder_typing *typing)
{
    for (uint32_t first = 0; first < typing->signatures.count; first++) {
        const uint32_t symbol = typing->signatures.items[first].symbol;
        if (symbol < typing->states.count)
            continue;
        if (!sunder_claim_time(0))
            return;
        numbers fitting = {0};
        for (uint32_t i = first; i < typing->signatures.count; i++)
            if (typing->signatures.items[i].symbol == symbol)
                SUNDER_PUSH(&fitting, i);
        state_for(typing, fitting, 0);
    }
}

static bool has_room(const sunder_typing *typing)
{
    const size_t transitions = typing->states.count * typing->kinds.all.count;
    return transitions <=
               SUNDER_MIN(MOST_TRANSITIONS, sunder_allowed_memory() / BYTES_PER_TRANSITION) &&
           !sunder_is_overdue();
}

bool sunder_typing_complete(sunder_typing *typing, sunder_error *error)
{
    add_first_states(typing);
    for (size_t kind = 0; kind < typing->kinds.all.count && has_room(typing); kind++) {
        for (size_t i = 0; i < typing->states.count && has_room(typing); i++) {
            while (!is_final(typing, &typing->states.items[i]) &&
                   typing->states.items[i].next.count <= kind && sunder_claim_time(0)) {
                const sunder_typing_state state = typing->states.items[i];
                const uint32_t next =
                    state_after(typing, state, typing->kinds.all.items[state.next.count]);
                SUNDER_PUSH(&typing->states.items[i].next, next);
            }
        }
    }
    return has_room(typing) ||
           sunder_fail(error, "terms can be typed in too many ways; lower the type size");
}

void sunder_typing_release(sunder_typing *typing)
{
    for (size_t i = 0; i < typing->states.count; i++)
        free(typing->states.items[i].next.items);
    free(typing->states.items);
    free(typing->signature_of);
    free(typing->signatures.items);
    sunder_sets_release(&typing->state_keys);
    sunder_sets_release(&typing->kinds);
}
