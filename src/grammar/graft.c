/* The constants of one type stand in the same non-terminals, in the DSL's order. So the old ones
 * show where the new ones belong, and what a weight costs there. */
#include "grammar/graft.h"

#include <stdlib.h>

#include "grammar/logarithm.h"
#include "grammar/mass.h"

typedef struct grafter {
    const sunder_dsl *dsl;
    const sunder_dsl *extended;
    const sunder_term **new_heads; /* for the entries that `dsl` lacks */
    sunder_grammar *grammar;
} grafter;

static bool is_constant_of(const sunder_term *term, const sunder_type *type)
{
    return term->kind == SUNDER_TERM_LITERAL && sunder_type_equal(term->literal.type, type);
}

/* The first entry from `from` on that is a constant of this type, or the number of entries. */
static uint32_t next_constant(const sunder_dsl *dsl, uint32_t from, const sunder_type *type)
{
    while (from < dsl->count && !is_constant_of(dsl->entries[from].term, type))
        from++;
    return from;
}

static bool takes_constants(const sunder_grammar *stock, uint32_t nonterminal)
{
    if (stock->nonterminals[nonterminal].type->kind == SUNDER_TYPE_LIST)
        return false;
    SUNDER_EACH_RULE (rule, stock, nonterminal)
        if (rule->head->kind == SUNDER_TERM_LITERAL)
            return true;
    return false;
}

static sunder_cost reweighed(sunder_cost cost, double weight, double new_weight)
{
    return new_weight >= weight ? cost - sunder_cost_of_bits(sunder_log2(new_weight / weight))
                                : cost + sunder_cost_of_bits(sunder_log2(weight / new_weight));
}

/* The non-terminal's old rules are the last ones of the grammar so far. */
static void graft_onto(const grafter *g, uint32_t owner)
{
    sunder_grammar *grammar = g->grammar;
    const sunder_type *type = grammar->nonterminals[owner].type;
    const sunder_dsl_entry *entries = g->extended->entries;
    sunder_cost known_cost = 0;
    double known_weight = 1;
    uint32_t entry = next_constant(g->extended, 0, type);
    SUNDER_EACH_RULE (rule, grammar, owner) {
        if (rule->head->kind != SUNDER_TERM_LITERAL)
            continue;
        known_cost = rule->cost;
        known_weight = g->dsl->entries[entry].weight;
        if (entries[entry].weight != known_weight)
            rule->cost = reweighed(known_cost, known_weight, entries[entry].weight);
        entry = next_constant(g->extended, entry + 1, type);
    }
    for (; entry < g->extended->count; entry = next_constant(g->extended, entry + 1, type)) {
        grammar->rules[grammar->rule_count++] =
            (sunder_rule){.head = g->new_heads[entry - g->dsl->count],
                          .cost = reweighed(known_cost, known_weight, entries[entry].weight)};
        grammar->nonterminals[owner].rule_count++;
    }
    sunder_nonterminal_normalise(grammar, owner);
}

sunder_grammar *sunder_grammar_graft(const sunder_grammar *stock, const sunder_dsl *dsl,
                                     const sunder_dsl *extended)
{
    for (uint32_t i = dsl->count; i < extended->count; i++)
        if (next_constant(dsl, 0, extended->entries[i].type) == dsl->count)
            return NULL;
    const size_t added = extended->count - dsl->count;
    size_t most_rules = stock->rule_count;
    for (uint32_t n = 0; n < stock->nonterminal_count; n++)
        most_rules += takes_constants(stock, n) ? added : 0;
    if (most_rules > SUNDER_MAX_RULES)
        return NULL;

    sunder_grammar *grammar = SUNDER_NEW(sunder_grammar, 1);
    sunder_arena *arena = &grammar->arena;
    const grafter g = {dsl, extended, SUNDER_ARENA_NEW(arena, const sunder_term *, added), grammar};
    for (uint32_t i = 0; i < added; i++)
        g.new_heads[i] = sunder_term_copy(arena, extended->entries[dsl->count + i].term);
    grammar->type = stock->type;
    grammar->nonterminal_count = stock->nonterminal_count;
    grammar->nonterminals = sunder_arena_copy(
        arena, stock->nonterminals, stock->nonterminal_count * sizeof *stock->nonterminals);
    grammar->rules = SUNDER_ARENA_NEW(arena, sunder_rule, most_rules);
    for (uint32_t n = 0; n < stock->nonterminal_count; n++) {
        grammar->nonterminals[n].first_rule = grammar->rule_count;
        SUNDER_EACH_RULE (rule, stock, n)
            grammar->rules[grammar->rule_count++] = *rule;
        if (takes_constants(stock, n))
            graft_onto(&g, n);
    }
    return grammar;
}
