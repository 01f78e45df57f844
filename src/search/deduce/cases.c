#include "search/deduce/cases.h"

#include <string.h>

enum {
    TYPICAL_TEST_NODES = 4
};

bool sunder_cases_init(sunder_cases *cases, sunder_pool *pool, const sunder_selection *rows)
{
    const sunder_grammar *grammar = pool->grammar;
    *cases = (sunder_cases){.pool = pool, .rows = rows, .words = (uint32_t)(rows->count + 63) / 64};
    if (!sunder_conditional_find(grammar, SUNDER_START, &cases->root))
        return false;
    const sunder_rule *root = &grammar->rules[cases->root.rule];
    cases->branch = root->arguments[cases->root.yes];
    cases->test = root->arguments[cases->root.test];
    return true;
}

void sunder_cases_release(sunder_cases *cases)
{
    free(cases->terms.items);
    free(cases->tests.items);
    sunder_arena_release(&cases->arena);
    sunder_arena_release(&cases->term);
    sunder_arena_release(&cases->values);
}

/* Static, because Clang 14 cannot call a cloned function from another file. */
#ifdef __x86_64__
__attribute__((target_clones("popcnt", "default")))
#endif
static uint32_t
count_common(const uint64_t *a, const uint64_t *b, uint32_t words)
{
    uint32_t count = 0;
    for (uint32_t w = 0; w < words; w++)
        count += (uint32_t)__builtin_popcountll(a[w] & b[w]);
    return count;
}

uint32_t sunder_rows_common(const uint64_t *a, const uint64_t *b, uint32_t words)
{
    return count_common(a, b, words);
}

uint64_t *sunder_rows_all(const sunder_cases *cases, sunder_arena *arena)
{
    uint64_t *rows = SUNDER_ARENA_NEW(arena, uint64_t, cases->words);
    memset(rows, 0xff, cases->words * sizeof *rows);
    rows[cases->words - 1] >>= -cases->rows->count % 64;
    return rows;
}

static bool lies_within(const uint64_t *part, const uint64_t *whole, uint32_t words)
{
    for (uint32_t w = 0; w < words; w++)
        if (part[w] & ~whole[w])
            return false;
    return true;
}

static const sunder_term *prepare(sunder_cases *cases, const sunder_derivation *program,
                                  uint64_t **holds)
{
    sunder_arena_reset(&cases->term);
    *holds = memset(SUNDER_ARENA_NEW(&cases->term, uint64_t, cases->words), 0,
                    cases->words * sizeof **holds);
    cases->pool->work += 30 * program->count;
    return sunder_grammar_term(cases->pool->grammar, program->items, &cases->term);
}

static void store(sunder_cases *cases, sunder_case_list *list, const sunder_derivation *program,
                  const uint64_t *holds)
{
    SUNDER_PUSH(
        list, (sunder_case){sunder_pool_level_of(cases->pool, program->items, program->count),
                            (uint32_t)program->count,
                            sunder_arena_copy(&cases->arena, program->items,
                                              program->count * sizeof *program->items),
                            sunder_arena_copy(&cases->arena, holds, cases->words * sizeof *holds)});
}

void sunder_cases_add_term(sunder_cases *cases, const sunder_derivation *program)
{
    uint64_t *holds = NULL;
    const sunder_term *term = prepare(cases, program, &holds);
    for (uint32_t row = 0; row < cases->rows->count; row++)
        holds[row / 64] |=
            (uint64_t)sunder_pool_fits(cases->pool, term, cases->rows->items[row], &cases->values)
            << (row % 64);
    const uint32_t level = sunder_pool_level_of(cases->pool, program->items, program->count);
    sunder_case_list *terms = &cases->terms;
    cases->pool->work += 4 * terms->count;
    for (size_t i = 0; i < terms->count; i++)
        if (terms->items[i].level <= level &&
            lies_within(holds, terms->items[i].holds, cases->words))
            return;
    size_t kept = 0;
    for (size_t i = 0; i < terms->count; i++)
        if (terms->items[i].level < level ||
            !lies_within(terms->items[i].holds, holds, cases->words))
            terms->items[kept++] = terms->items[i];
    terms->count = kept;
    store(cases, terms, program, holds);
}

bool sunder_cases_decide(sunder_cases *cases, uint32_t example, sunder_value value, bool *yes)
{
    const sunder_value arguments[] = {value, value, value};
    const bool defined =
        !cases->root.condition || sunder_pool_run(cases->pool, cases->root.condition, example,
                                                  arguments, &cases->values, &value);
    *yes = value.integer != 0;
    return defined;
}

void sunder_cases_add_test(sunder_cases *cases, const sunder_derivation *program)
{
    uint64_t *holds = NULL;
    const sunder_term *term = prepare(cases, program, &holds);
    for (uint32_t row = 0; row < cases->rows->count; row++) {
        const uint32_t example = cases->rows->items[row];
        sunder_value value;
        bool yes = false;
        sunder_arena_reset(&cases->values);
        if (!sunder_pool_run(cases->pool, term, example,
                             sunder_pool_example(cases->pool, example)->inputs, &cases->values,
                             &value) ||
            !sunder_cases_decide(cases, example, value, &yes))
            return;
        holds[row / 64] |= (uint64_t)yes << (row % 64);
    }
    store(cases, &cases->tests, program, holds);
}

uint64_t sunder_cases_columns(const sunder_cases *cases, const uint64_t *rows)
{
    uint64_t columns = 0;
    for (uint32_t c = 0; c < cases->pool->column_count; c++)
        columns |= (uint64_t)sunder_rows_have(rows, cases->column_rows[c]) << c;
    return columns;
}

double sunder_cases_overhead(const sunder_cases *cases)
{
    return cases->pool->levels.rules[cases->root.rule] + TYPICAL_TEST_NODES * cases->pool->node;
}

const sunder_case *sunder_cases_best_term(const sunder_cases *cases, const uint64_t *rows)
{
    const double overhead = sunder_cases_overhead(cases);
    const sunder_case *best = NULL;
    double best_yield = 0;
    for (size_t i = 0; i < cases->terms.count; i++) {
        const sunder_case *term = &cases->terms.items[i];
        const double yield =
            sunder_rows_common(term->holds, rows, cases->words) / (term->level + overhead);
        if (yield > best_yield) {
            best = term;
            best_yield = yield;
        }
    }
    cases->pool->work += cases->terms.count * (4 + cases->words);
    return best;
}
