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
    const sunder_cases *cases;
    const uint64_t *rows;
    const sunder_case *labels[LABELS];
    uint32_t label_count;
    uint64_t *rest; /* scratch */
} node;

void sunder_tree_release(sunder_tree *tree)
{
    free(tree->slots.items);
    free(tree->program.items);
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
    SUNDER_PUSH(&tree->slots, (sunder_slot_to_fill){.rows = all});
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

/* NULL if no test gives a subtree that looks cheaper than `to_beat`. */
static const sunder_case *choose_test(const node *here, double to_beat)
{
    const sunder_cases *cases = here->cases;
    const uint32_t total = count_rows(cases, here->rows);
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
            level += estimate(here);
        }
        if (level < to_beat) {
            best = test;
            to_beat = level;
        }
    }
    return best;
}

static const sunder_case *cheapest_fitting_all(const sunder_cases *cases, const uint64_t *rows)
{
    const uint32_t total = count_rows(cases, rows);
    const sunder_case *best = NULL;
    for (size_t i = 0; i < cases->terms.count; i++) {
        const sunder_case *term = &cases->terms.items[i];
        if ((!best || term->level < best->level) &&
            sunder_rows_common(term->holds, rows, cases->words) == total)
            best = term;
    }
    return best;
}

static void write_rules(sunder_tree *tree, const uint32_t *rules, size_t count)
{
    sunder_derivation_append(&tree->program, rules, count);
    tree->level += sunder_pool_level_of(tree->cases->pool, rules, count);
}

static void branch(sunder_tree *tree, const node *here, const sunder_case *test)
{
    const sunder_conditional *conditional =
        tree->program.count ? &tree->cases->nested : &tree->cases->root;
    write_rules(tree, &conditional->rule, 1);
    for (uint32_t position = 3; position-- > 0;) {
        uint64_t *side = copy_rows(tree, here->rows);
        take_side(here, test, position == conditional->yes, side);
        SUNDER_PUSH(&tree->slots,
                    (sunder_slot_to_fill){position == conditional->test ? test : NULL, side});
    }
}

static void note_odd_rows(sunder_tree *tree, const uint64_t *rows)
{
    for (uint32_t w = 0; w < tree->cases->words; w++)
        tree->odd_rows[w] |= rows[w];
}

static void grow(sunder_tree *tree, const uint64_t *rows)
{
    const sunder_cases *cases = tree->cases;
    node here = {.cases = cases, .rows = rows, .rest = copy_rows(tree, rows)};
    choose_labels(&here);
    const bool at_root = tree->program.count == 0;
    const sunder_case *leaf =
        at_root && cases->branch != SUNDER_START ? NULL : cheapest_fitting_all(cases, rows);
    const bool may_branch = (at_root || cases->nests) && !(leaf && here.label_count == 1);
    const sunder_case *test =
        may_branch ? choose_test(&here, leaf ? (double)leaf->level : HUGE_VAL) : NULL;
    if (test) {
        branch(tree, &here, test);
    } else if (leaf) {
        write_rules(tree, leaf->rules, leaf->length);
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
        write_rules(tree, slot.given->rules, slot.given->length);
    else
        grow(tree, slot.rows);
    return true;
}
