#include "search/deduce/tree.h"

#include <math.h>
#include <string.h>

enum {
    /* A test is judged by how it parts the rows of so many terms. */
    LABELS = 5,
    FEW_ROWS = 2,
};

/* What it costs, in nodes, to sort out one bit of disorder with further tests. */
static const double NODES_PER_BIT = 2;

/* Some rows, and terms that fit most of them. */
typedef struct node {
    sunder_tree *tree;
    const sunder_cases *cases;
    const uint64_t *rows;
    sunder_conditional conditional;
    const uint32_t *arguments; /* of the conditional: their non-terminals */
    const sunder_case *labels[LABELS];
    uint32_t label_count;
    uint64_t *rest; /* scratch */
} node;

void sunder_tree_release(sunder_tree *tree)
{
    free(tree->slots.items);
    free(tree->program.items);
    free(tree->graft.items);
    sunder_arena_release(&tree->arena);
}

static uint32_t count_rows(const sunder_cases *cases, const uint64_t *rows)
{
    return sunder_rows_common(rows, rows, cases->words);
}

static void remove_rows(const sunder_cases *cases, uint64_t *rows, const uint64_t *removed)
{
    for (uint32_t w = 0; w < cases->words; w++)
        rows[w] &= ~removed[w];
}

static uint64_t *copy_rows(sunder_tree *tree, const uint64_t *rows)
{
    return sunder_arena_copy(&tree->arena, rows, tree->cases->words * sizeof *rows);
}

void sunder_tree_start(sunder_tree *tree, sunder_cases *cases, uint32_t bound)
{
    sunder_tree_release(tree);
    *tree = (sunder_tree){.cases = cases, .bound = bound};
    const uint64_t *all = sunder_rows_all(cases, &tree->arena);
    tree->odd_rows = copy_rows(tree, all);
    for (size_t i = 0; i < cases->terms.count; i++)
        remove_rows(cases, tree->odd_rows, cases->terms.items[i].holds);
    tree->failed = count_rows(cases, tree->odd_rows) > 0;
    SUNDER_PUSH(&tree->slots, (sunder_slot_to_fill){.rows = all, .nonterminal = SUNDER_START});
}

static bool is_same_head(const sunder_term *a, const sunder_term *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind == SUNDER_TERM_INPUT)
        return a->index == b->index;
    if (a->kind == SUNDER_TERM_PRIMITIVE)
        return strcmp(a->primitive->name, b->primitive->name) == 0 &&
               strcmp(a->primitive->type, b->primitive->type) == 0;
    return sunder_type_equal(a->literal.type, b->literal.type) &&
           sunder_value_equal(a->literal.type, a->literal.value, b->literal.value);
}

/* Derives the program at `*rules` from a non-terminal, and moves past it. Of several rules with
 * one head, only the first is tried. */
static bool graft_part(sunder_tree *tree, const uint32_t **rules, uint32_t nonterminal)
{
    const sunder_grammar *grammar = tree->cases->pool->grammar;
    const sunder_rule *model = &grammar->rules[*(*rules)++];
    SUNDER_EACH_RULE (rule, grammar, nonterminal) {
        tree->cases->pool->work += 3;
        if (rule->arity != model->arity || !is_same_head(rule->head, model->head))
            continue;
        SUNDER_PUSH(&tree->graft, (uint32_t)(rule - grammar->rules));
        for (uint32_t i = 0; i < rule->arity; i++)
            if (!graft_part(tree, rules, rule->arguments[i]))
                return false;
        return true;
    }
    return false;
}

/* Whether a case may stand in a slot. Under a bound on depth, say, each layer of the tree has
 * non-terminals of its own. */
static bool graft(sunder_tree *tree, const sunder_case *part, uint32_t nonterminal)
{
    const sunder_nonterminal *slot = &tree->cases->pool->grammar->nonterminals[nonterminal];
    const uint32_t *rules = part->rules;
    tree->graft.count = 0;
    if (rules[0] - slot->first_rule >= slot->rule_count)
        return graft_part(tree, &rules, nonterminal);
    sunder_derivation_append(&tree->graft, rules, part->length);
    return true;
}

/* The tests were run for the root's conditional, so no other kind will do. */
static bool find_conditional(const sunder_cases *cases, uint32_t nonterminal,
                             sunder_conditional *found)
{
    const sunder_grammar *grammar = cases->pool->grammar;
    return sunder_conditional_find(grammar, nonterminal, found) &&
           is_same_head(grammar->rules[found->rule].head, grammar->rules[cases->root.rule].head);
}

static const sunder_case *cheapest_leaf(sunder_tree *tree, const uint64_t *rows,
                                        uint32_t nonterminal)
{
    const sunder_cases *cases = tree->cases;
    const uint32_t total = count_rows(cases, rows);
    const sunder_case *best = NULL;
    for (size_t i = 0; i < cases->terms.count; i++) {
        const sunder_case *term = &cases->terms.items[i];
        if ((!best || term->level < best->level) &&
            sunder_rows_common(term->holds, rows, cases->words) == total &&
            graft(tree, term, nonterminal))
            best = term;
    }
    cases->pool->work += cases->terms.count * (2 + cases->words);
    return best;
}

static void choose_labels(node *here)
{
    memcpy(here->rest, here->rows, here->cases->words * sizeof *here->rest);
    for (const sunder_case *term = NULL;
         here->label_count < LABELS && (term = sunder_cases_best_term(here->cases, here->rest));) {
        here->labels[here->label_count++] = term;
        remove_rows(here->cases, here->rest, term->holds);
    }
}

/* Guesses the level of a subtree for the rows in `rest`, which it uses up. */
static double estimate(const node *here)
{
    const sunder_cases *cases = here->cases;
    const uint32_t total = count_rows(cases, here->rest);
    const double overhead = sunder_cases_overhead(cases);
    double level = -overhead;
    double bits = 0;
    for (uint32_t left = total; left > 0;) {
        const sunder_case *best = NULL;
        uint32_t most = 0;
        for (uint32_t i = 0; i < here->label_count; i++) {
            const uint32_t fitted =
                sunder_rows_common(here->labels[i]->holds, here->rest, cases->words);
            if (fitted > most || (best && fitted == most && here->labels[i]->level < best->level)) {
                best = here->labels[i];
                most = fitted;
            }
        }
        cases->pool->work += 20 + (uint64_t)here->label_count * (3 + cases->words);
        if (!best) /* rows without a label count as all different */
            return level + left * overhead +
                   (bits + left * log2(total)) * NODES_PER_BIT * cases->pool->node;
        level += best->level + overhead;
        bits += most < total ? most * log2((double)total / most) : 0;
        left -= most;
        remove_rows(cases, here->rest, best->holds);
    }
    return level + bits * NODES_PER_BIT * cases->pool->node;
}

static void take_side(const node *here, const sunder_case *test, bool yes, uint64_t *side)
{
    for (uint32_t w = 0; w < here->cases->words; w++)
        side[w] = here->rows[w] & (yes ? test->holds[w] : ~test->holds[w]);
}

/* For a side that cannot branch again: the level of a leaf for the rows in `rest`. */
static double leaf_level(const node *here, uint32_t nonterminal)
{
    const sunder_case *leaf = cheapest_leaf(here->tree, here->rest, nonterminal);
    return leaf ? leaf->level : HUGE_VAL;
}

/* NULL if no test gives a subtree that looks cheaper than `to_beat`. */
static const sunder_case *choose_test(const node *here, double to_beat)
{
    const sunder_cases *cases = here->cases;
    const uint32_t total = count_rows(cases, here->rows);
    const uint32_t sides[] = {here->arguments[here->conditional.no],
                              here->arguments[here->conditional.yes]};
    sunder_conditional unused;
    const bool nests[] = {find_conditional(cases, sides[0], &unused),
                          find_conditional(cases, sides[1], &unused)};
    const sunder_case *best = NULL;
    for (size_t i = 0; i < cases->tests.count; i++) {
        const sunder_case *test = &cases->tests.items[i];
        const uint32_t passed = sunder_rows_common(test->holds, here->rows, cases->words);
        double level = cases->pool->levels.rules[cases->root.rule] + test->level;
        cases->pool->work += 4 + cases->words;
        if (passed == 0 || passed == total)
            continue;
        for (int yes = 0; yes < 2 && level < to_beat; yes++) {
            take_side(here, test, yes, here->rest);
            level += nests[yes] ? estimate(here) : leaf_level(here, sides[yes]);
        }
        if (level < to_beat && graft(here->tree, test, here->arguments[here->conditional.test])) {
            best = test;
            to_beat = level;
        }
    }
    return best;
}

static void write_rules(sunder_tree *tree, const uint32_t *rules, size_t count)
{
    sunder_derivation_append(&tree->program, rules, count);
    tree->level += sunder_pool_level_of(tree->cases->pool, rules, count);
}

static void write_case(sunder_tree *tree, const sunder_case *part, uint32_t nonterminal)
{
    graft(tree, part, nonterminal);
    write_rules(tree, tree->graft.items, tree->graft.count);
}

static void branch(sunder_tree *tree, const node *here, const sunder_case *test)
{
    const sunder_conditional *conditional = &here->conditional;
    write_rules(tree, &conditional->rule, 1);
    for (uint32_t position = 3; position-- > 0;) {
        uint64_t *side = copy_rows(tree, here->rows);
        take_side(here, test, position == conditional->yes, side);
        SUNDER_PUSH(&tree->slots, (sunder_slot_to_fill){position == conditional->test ? test : NULL,
                                                        side, here->arguments[position]});
    }
}

static void note_odd_rows(sunder_tree *tree, const uint64_t *rows)
{
    for (uint32_t w = 0; w < tree->cases->words; w++)
        tree->odd_rows[w] |= rows[w];
}

static void grow(sunder_tree *tree, const uint64_t *rows, uint32_t nonterminal)
{
    const sunder_cases *cases = tree->cases;
    node here = {.tree = tree, .cases = cases, .rows = rows, .rest = copy_rows(tree, rows)};
    choose_labels(&here);
    const sunder_case *leaf = cheapest_leaf(tree, rows, nonterminal);
    const sunder_case *test = NULL;
    if (!(leaf && here.label_count == 1) &&
        find_conditional(cases, nonterminal, &here.conditional)) {
        here.arguments = cases->pool->grammar->rules[here.conditional.rule].arguments;
        test = choose_test(&here, leaf ? (double)leaf->level : HUGE_VAL);
    }
    if (test) {
        branch(tree, &here, test);
    } else if (leaf) {
        write_case(tree, leaf, nonterminal);
        if (count_rows(cases, rows) <= FEW_ROWS)
            note_odd_rows(tree, rows);
    } else {
        tree->failed = true;
        uint64_t *minority = copy_rows(tree, rows);
        if (here.label_count > 0)
            remove_rows(cases, minority, here.labels[0]->holds);
        note_odd_rows(tree, minority);
    }
}

bool sunder_tree_advance(sunder_tree *tree)
{
    tree->failed |= tree->level >= tree->bound;
    if (tree->failed || tree->slots.count == 0)
        return false;
    const sunder_slot_to_fill slot = tree->slots.items[--tree->slots.count];
    if (slot.given)
        write_case(tree, slot.given, slot.nonterminal);
    else
        grow(tree, slot.rows, slot.nonterminal);
    return true;
}
