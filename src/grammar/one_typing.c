/* A term keeps the first signature that fits it. That depends only on the kinds of its arguments,
 * so each non-terminal becomes one for each set of kinds that some rule wants of it. */
#include "grammar/one_typing.h"

#include <stdlib.h>

#include "grammar/builder.h"
#include "grammar/mass.h"
#include "grammar/typing.h"

/* A *demand* says which kinds a rule's remaining arguments may have. It is one of these, or the
 * number of a list that gives, for each kind of the next argument, the demand on the rest. */
#define IMPOSSIBLE UINT32_MAX
#define SATISFIED (UINT32_MAX - 1)

typedef struct narrowed {
    uint32_t nonterminal;
    uint32_t kinds; /* the number of a set */
} narrowed;

typedef struct narrower {
    const sunder_grammar *grammar;
    sunder_typing typing;
    sunder_sets kind_sets;
    sunder_sets demands;
    sunder_table questions;          /* a state, a signature and a set of kinds */
    SUNDER_VECTOR(uint32_t) answers; /* the demand for each */
    sunder_builder builder;
    sunder_table numbers;
    SUNDER_VECTOR(narrowed) origins; /* of the new non-terminals */
} narrower;

static uint32_t nonterminal_for(narrower *n, narrowed wanted)
{
    const uint32_t number = sunder_table_intern(&n->numbers, &wanted, sizeof wanted);
    if (number == n->origins.count) {
        SUNDER_PUSH(&n->origins, wanted);
        sunder_builder_nonterminal(&n->builder, n->grammar->nonterminals[wanted.nonterminal]);
    }
    return number;
}

/* The numbers of the kinds that `list` maps to `value`, as a set. */
static uint32_t kinds_with(narrower *n, const uint32_t *list, uint32_t value)
{
    SUNDER_VECTOR(uint32_t) kinds = {0};
    for (uint32_t kind = 0; kind < n->typing.kinds.all.count; kind++)
        if (list[kind] == value)
            SUNDER_PUSH(&kinds, kind);
    const uint32_t number = sunder_sets_intern(&n->kind_sets, kinds.items, kinds.count);
    free(kinds.items);
    return number;
}

static bool is_first_of_its_type(const sunder_typing *typing, sunder_set fitting,
                                 uint32_t signature)
{
    const sunder_signature *all = typing->signatures.items;
    size_t i = 0;
    while (all[fitting.items[i]].result != all[signature].result)
        i++;
    return fitting.items[i] == signature;
}

/* What must follow a state for the term to take `signature` and be of one of `kinds`. */
static uint32_t demand_at(narrower *n, uint32_t at, uint32_t signature, uint32_t kinds)
{
    if (at == SUNDER_ILL_TYPED ||
        !sunder_set_holds(n->typing.states.items[at].signatures, signature))
        return IMPOSSIBLE;
    const sunder_typing_state *state = &n->typing.states.items[at];
    if (state->next.count == 0)
        return is_first_of_its_type(&n->typing, state->signatures, signature) &&
                       sunder_set_holds(n->kind_sets.all.items[kinds], state->kind)
                   ? SATISFIED
                   : IMPOSSIBLE;
    const uint32_t question[] = {at, signature, kinds};
    const uint32_t number = sunder_table_intern(&n->questions, question, sizeof question);
    if (number < n->answers.count)
        return n->answers.items[number];
    SUNDER_PUSH(&n->answers, IMPOSSIBLE);
    uint32_t *rest = SUNDER_NEW(uint32_t, state->next.count);
    bool is_possible = false;
    for (size_t kind = 0; kind < state->next.count; kind++) {
        rest[kind] = demand_at(n, state->next.items[kind], signature, kinds);
        is_possible |= rest[kind] != IMPOSSIBLE;
    }
    if (is_possible)
        n->answers.items[number] = sunder_sets_intern(&n->demands, rest, state->next.count);
    free(rest);
    return n->answers.items[number];
}

/* Adds a rule for each way to meet `demand` with the arguments from `next` on. Kinds that leave the
 * same demand on the rest share one. */
static void meet(narrower *n, uint32_t owner, const sunder_rule *rule, uint32_t *arguments,
                 uint32_t next, uint32_t demand)
{
    if (demand == SATISFIED)
        sunder_builder_rule(&n->builder, owner,
                            (sunder_rule){rule->head, arguments, rule->arity, rule->cost});
    if (demand == SATISFIED || demand == IMPOSSIBLE)
        return;
    const sunder_set rest = n->demands.all.items[demand];
    for (uint32_t kind = 0; kind < rest.count; kind++) {
        if (rest.items[kind] == IMPOSSIBLE)
            continue;
        const uint32_t kinds = kinds_with(n, rest.items, rest.items[kind]);
        if (n->kind_sets.all.items[kinds].items[0] != kind)
            continue;
        arguments[next] = nonterminal_for(n, (narrowed){rule->arguments[next], kinds});
        meet(n, owner, rule, arguments, next + 1, rest.items[kind]);
    }
}

static sunder_grammar *expand(narrower *n, sunder_error *error)
{
    if (!sunder_typing_complete(&n->typing, error))
        return NULL;
    const uint32_t start = n->typing.signatures.items[0].result;
    const size_t kind_count = n->typing.kinds.all.count;
    uint32_t *fits = SUNDER_NEW(uint32_t, kind_count);
    for (size_t kind = 0; kind < kind_count; kind++)
        fits[kind] = sunder_set_holds(n->typing.kinds.all.items[kind], start);
    nonterminal_for(n, (narrowed){SUNDER_START, kinds_with(n, fits, true)});
    free(fits);

    for (uint32_t owner = 0; owner < n->origins.count; owner++) {
        const narrowed origin = n->origins.items[owner];
        SUNDER_EACH_RULE (rule, n->grammar, origin.nonterminal) {
            const uint32_t signature = n->typing.signature_of[rule - n->grammar->rules];
            const uint32_t symbol = n->typing.signatures.items[signature].symbol;
            uint32_t arguments[SUNDER_MAX_ARITY];
            meet(n, owner, rule, arguments, 0, demand_at(n, symbol, signature, origin.kinds));
            if (!sunder_builder_has_room(&n->builder, 0, error))
                return NULL;
        }
    }
    sunder_grammar *result = sunder_builder_finish(&n->builder, n->grammar->type);
    sunder_grammar_condition(result);
    return result;
}

sunder_grammar *sunder_grammar_keep_one_typing(sunder_grammar *grammar, sunder_error *error)
{
    narrower n = {.grammar = grammar, .typing = sunder_typing_of(grammar)};
    sunder_grammar *result = n.typing.is_overloaded ? expand(&n, error) : grammar;
    if (result != grammar)
        sunder_grammar_free(grammar);
    sunder_typing_release(&n.typing);
    sunder_sets_release(&n.kind_sets);
    sunder_sets_release(&n.demands);
    sunder_table_release(&n.questions);
    free(n.answers.items);
    sunder_builder_release(&n.builder);
    sunder_table_release(&n.numbers);
    free(n.origins.items);
    return result;
}
