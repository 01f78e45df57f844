#include "search/deduce/survey.h"

#include <string.h>

#include "search/inverse/want.h"

enum {
    CHUNK = 64,
    /* Beyond these, only the outstanding ones are taken. */
    MANY_TERMS = 96,
    MANY_TESTS = 2048,
};

static uint64_t all_columns(const sunder_pool *pool)
{
    return UINT64_MAX >> (64 - pool->column_count);
}

static void note_term(sunder_survey *survey, uint64_t columns)
{
    SUNDER_PUSH(&survey->fitted, columns);
    for (uint64_t rest = columns; rest; rest &= rest - 1) {
        int *most = &survey->most[__builtin_ctzll(rest)];
        *most = SUNDER_MAX(*most, __builtin_popcountll(columns));
    }
}

/* A test and its opposite divide the rows alike. */
static bool is_new(sunder_survey *survey, uint64_t columns)
{
    if (survey->of_tests && (columns & 1))
        columns ^= all_columns(survey->cases->pool);
    const uint32_t known = survey->seen.count;
    return columns && sunder_table_intern(&survey->seen, &columns, sizeof columns) == known;
}

void sunder_survey_release(sunder_survey *survey)
{
    sunder_table_release(&survey->seen);
    free(survey->fitted.items);
    free(survey->program.items);
}

void sunder_survey_start(sunder_survey *survey, sunder_cases *cases, bool of_tests, uint64_t work)
{
    sunder_table_release(&survey->seen);
    survey->seen = (sunder_table){0};
    survey->fitted.count = survey->next = 0;
    memset(survey->most, 0, sizeof survey->most);
    survey->cases = cases;
    survey->of_tests = of_tests;
    survey->lavish_until = cases->pool->work + work;
    for (size_t i = 0; of_tests && i < cases->tests.count; i++)
        is_new(survey, sunder_cases_columns(cases, cases->tests.items[i].holds));
    for (size_t i = 0; i < cases->terms.count; i++)
        if (of_tests || cases->terms.items[i].level <= cases->pool->depot.grower.height)
            note_term(survey, sunder_cases_columns(cases, cases->terms.items[i].holds));
}

static bool is_worthy_term(const sunder_survey *survey, uint64_t columns)
{
    for (uint64_t rest = columns; rest; rest &= rest - 1)
        if (__builtin_popcountll(columns) > survey->most[__builtin_ctzll(rest)])
            return true;
    if (survey->cases->terms.count >= MANY_TERMS)
        return false;
    for (size_t i = 0; i < survey->fitted.count; i++)
        if (!(columns & ~survey->fitted.items[i]))
            return false;
    return true;
}

/* Whether one side of a test lies within a term more neatly than chance would have it. */
static bool is_telling(const sunder_survey *survey, uint64_t side)
{
    sunder_pool *pool = survey->cases->pool;
    pool->work += survey->fitted.count;
    for (size_t i = 0; i < survey->fitted.count; i++) {
        const uint64_t fitted = survey->fitted.items[i];
        if (side & ~fitted)
            continue;
        double odds = 1;
        for (int taken = 0; taken < __builtin_popcountll(side); taken++)
            odds *=
                (double)((int)pool->column_count - taken) / (__builtin_popcountll(fitted) - taken);
        if (odds > survey->seen.count)
            return true;
    }
    return false;
}

static bool is_worthy_test(const sunder_survey *survey, uint64_t columns)
{
    const sunder_cases *cases = survey->cases;
    return (cases->pool->work < survey->lavish_until && cases->tests.count < MANY_TESTS) ||
           is_telling(survey, columns) || is_telling(survey, columns ^ all_columns(cases->pool));
}

/* What a test's value must be to take the `yes` branch, where that is as simple as one number. */
static bool find_trigger(const sunder_conditional *conditional, sunder_want *want)
{
    const sunder_term *condition = conditional->condition;
    *want = sunder_want_integer(true);
    if (!condition)
        return true;
    if (condition->count != 3 || condition->children[0]->kind != SUNDER_TERM_PRIMITIVE ||
        !sunder_primitive_is(condition->children[0]->primitive, "eq?"))
        return false;
    const bool reversed = condition->children[2]->kind == SUNDER_TERM_INPUT;
    const sunder_term *constant = condition->children[2 - reversed];
    if (condition->children[1 + reversed]->kind != SUNDER_TERM_INPUT ||
        constant->kind != SUNDER_TERM_LITERAL)
        return false;
    *want = sunder_want_integer(constant->literal.value.integer);
    return true;
}

/* Sets a column's bit for each of `count` entries that fits its output, or passes as a test. */
static void examine(sunder_survey *survey, const sunder_stock *stock, uint32_t column,
                    uint32_t count, uint64_t *columns)
{
    sunder_cases *cases = survey->cases;
    const uint32_t example = cases->pool->examples[column];
    const sunder_value *values = stock->columns[column] + survey->next;
    sunder_want want;
    if (!survey->of_tests) {
        want = sunder_want_equal(stock->type, sunder_pool_example(cases->pool, example)->output);
    } else if (!find_trigger(&cases->root, &want)) {
        sunder_arena_reset(&cases->values);
        bool yes = false;
        for (uint32_t i = 0; i < count; i++)
            columns[i] |= (uint64_t)(sunder_cases_decide(cases, example, values[i], &yes) && yes)
                          << column;
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        columns[i] |= (uint64_t)sunder_want_accepts(&want, stock->type, values[i]) << column;
    cases->pool->work += (uint64_t)count * (sunder_type_is_scalar(stock->type) ? 1 : 4);
}

bool sunder_survey_advance(sunder_survey *survey)
{
    sunder_cases *cases = survey->cases;
    const uint32_t nonterminal = survey->of_tests ? cases->test : cases->branch;
    const sunder_stock *stock = &cases->pool->stocks[nonterminal];
    const uint32_t count = SUNDER_MIN(stock->count - survey->next, CHUNK);
    uint64_t columns[CHUNK] = {0};
    for (uint32_t c = 0; c < cases->pool->column_count; c++)
        examine(survey, stock, c, count, columns);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_new(survey, columns[i]) ||
            !(survey->of_tests ? is_worthy_test : is_worthy_term)(survey, columns[i]))
            continue;
        survey->program.count = 0;
        sunder_pool_derive(cases->pool, nonterminal, survey->next + i, &survey->program);
        (survey->of_tests ? sunder_cases_add_test : sunder_cases_add_term)(cases, &survey->program);
        if (!survey->of_tests)
            note_term(survey, columns[i]);
    }
    survey->next += count;
    return count > 0;
}
