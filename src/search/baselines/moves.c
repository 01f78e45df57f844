#include "search/baselines/moves.h"

#include <stdlib.h>

#include "search/cheapest.h"

typedef struct measures {
    sunder_cost *cheapest; /* by non-terminal */
    sunder_cost *lowest;   /* by non-terminal: its least level */
    sunder_cost *own;      /* by rule: its part of the level */
} measures;

/* Until they are ranked, rules have their costs in place of their ranks. */
static measures measure(const sunder_grammar *grammar, sunder_scale scale)
{
    const measures m = {SUNDER_NEW(sunder_cost, grammar->nonterminal_count),
                        SUNDER_NEW(sunder_cost, grammar->nonterminal_count),
                        SUNDER_NEW(sunder_cost, grammar->rule_count)};
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        m.own[i] = scale == SUNDER_SCALE_SIZE ? 1 : grammar->rules[i].cost;
    sunder_grammar_cheapest(grammar, m.cheapest);
    if (scale != SUNDER_SCALE_RANK)
        sunder_grammar_cheapest_at(grammar, m.own, m.lowest);
    return m;
}

static void add_move(sunder_moves *moves, const measures *m, sunder_prefix prefix, uint32_t owner,
                     uint32_t source)
{
    sunder_move move = {.cost = sunder_prefix_cheapest(&prefix, m->cheapest),
                        .holes = prefix.holes,
                        .hole_count = prefix.hole_count,
                        .owner = owner,
                        .source = source};
    prefix.cost = 0;
    for (uint32_t i = 0; i < prefix.rule_count; i++)
        prefix.cost = sunder_level_after(moves->scale, prefix.cost, m->own[prefix.rules[i]]);
    move.level = sunder_prefix_cheapest(&prefix, m->lowest);
    if (owner != moves->root) {
        move.cost -= m->cheapest[owner];
        move.level -= m->lowest[owner];
    }
    moves->all.items[moves->all.count++] = move;
}

static int compare_moves(const void *left, const void *right)
{
    const sunder_move *a = left;
    const sunder_move *b = right;
    if (a->level != b->level)
        return a->level < b->level ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

static void close_hole(sunder_moves *moves, uint32_t hole)
{
    const uint32_t first = moves->first[hole];
    moves->first[hole + 1] = (uint32_t)moves->all.count;
    qsort(moves->all.items + first, moves->all.count - first, sizeof(sunder_move), compare_moves);
}

static void add_rules(sunder_moves *moves, measures *m, const sunder_grammar *grammar,
                      uint32_t owner)
{
    SUNDER_EACH_RULE (rule, grammar, owner) {
        const uint32_t number = (uint32_t)(rule - grammar->rules);
        add_move(moves, m, (sunder_prefix){&number, rule->arguments, 1, rule->arity, rule->cost},
                 owner, number);
    }
    close_hole(moves, owner);
    if (moves->scale != SUNDER_SCALE_RANK)
        return;
    for (uint32_t i = moves->first[owner]; i < moves->all.count; i++) {
        sunder_move *move = &moves->all.items[i];
        move->level = m->own[move->source] = i - moves->first[owner];
    }
}

sunder_moves sunder_moves_make(const sunder_grammar *grammar, const sunder_prefixes *prefixes,
                               sunder_scale scale, sunder_budget *budget)
{
    sunder_moves moves = {.first = SUNDER_NEW(uint32_t, grammar->nonterminal_count + 2),
                          .root = grammar->nonterminal_count,
                          .scale = scale};
    if (grammar->rule_count == 0 ||
        !SUNDER_AFFORD(budget, &moves.all, (size_t)grammar->rule_count + prefixes->count))
        return moves;
    measures m = measure(grammar, scale);
    for (uint32_t owner = 0; owner < moves.root; owner++)
        add_rules(&moves, &m, grammar, owner);
    for (uint32_t i = 0; i < prefixes->count; i++)
        add_move(&moves, &m, prefixes->items[i], moves.root, i);
    close_hole(&moves, moves.root);
    free(m.cheapest);
    free(m.lowest);
    free(m.own);
    return moves;
}

void sunder_moves_release(sunder_moves *moves)
{
    free(moves->all.items);
    free(moves->first);
}
