#include "search/judge.h"

#include <string.h>

#include "search/harness.h"
#include "search/plan.h"
#include "testing.h"

typedef struct bench {
    sunder_arena arena;
    sunder_planner *planner;
    transcript heard;
    sunder_problem problem;
    sunder_example examples[8];
    sunder_judge judge;
} bench;

/* One item for each digit. */
static sunder_value digits(sunder_arena *arena, const char *text)
{
    sunder_value *items = SUNDER_ARENA_NEW(arena, sunder_value, strlen(text));
    for (size_t i = 0; text[i]; i++)
        items[i].integer = text[i] - '0';
    const sunder_list list = {strlen(text), items};
    return (sunder_value){.list = sunder_arena_copy(arena, &list, sizeof list)};
}

/* `lists` holds an input and an output for each example, and then NULL. */
static void open_bench(bench *b, const char *const *lists)
{
    *b = (bench){.planner = sunder_planner_new()};
    sunder_error error;
    const sunder_type *type = sunder_type_parse(&b->arena, "list(int) -> list(int)", &error);
    const sunder_settings settings = {.weights = "uniform", .bounds.depth = 3};
    const sunder_grammar *grammar =
        sunder_planner_grammar(b->planner, "deepcoder", type, &settings, false, &error);
    b->problem = plain_problem(grammar, SUNDER_HEAP, &b->heard);
    b->problem.examples.items = b->examples;
    for (; *lists; lists += 2) {
        sunder_value input = digits(&b->arena, lists[0]);
        b->examples[b->problem.examples.count++] = (sunder_example){
            sunder_arena_copy(&b->arena, &input, sizeof input), digits(&b->arena, lists[1])};
    }
    sunder_judge_init(&b->judge, &b->problem);
}

static void close_bench(bench *b)
{
    sunder_judge_release(&b->judge);
    transcript_release(&b->heard);
    sunder_planner_free(b->planner);
    sunder_arena_release(&b->arena);
}

/* The rule whose head is the primitive `name`, or the input if that is NULL. */
static uint32_t find_rule(const sunder_grammar *grammar, uint32_t nonterminal, const char *name)
{
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        if (name ? rule->head->kind == SUNDER_TERM_PRIMITIVE &&
                       strcmp(rule->head->primitive->name, name) == 0
                 : rule->head->kind == SUNDER_TERM_INPUT)
            return (uint32_t)(rule - grammar->rules);
    fail();
    return 0;
}

/* Tries (name var0). */
static uint32_t try_primitive(bench *b, const char *name)
{
    const sunder_grammar *grammar = b->problem.grammar;
    uint32_t root = find_rule(grammar, SUNDER_START, name);
    const uint32_t derivation[] = {root,
                                   find_rule(grammar, grammar->rules[root].arguments[0], NULL)};
    return sunder_judge_try(&b->judge, grammar, derivation, 0, 0);
}

TEST(puts_selective_and_cheap_examples_first)
{
    char huge[400] = {0};
    memset(huge, '7', sizeof huge - 1);
    bench b;
    open_bench(&b, (const char *[]){huge, huge, "135", "", "2345", "678", "23456", "678", "4", "4",
                                    "2468024", "24680", "246", "246", NULL});
    const uint32_t expected[] = {6, 5, 4, 2, 3, 1, 0};
    assert_memory_equal(b.judge.order, expected, sizeof expected);
    assert_int_equal(b.judge.steps[1], 256 + 32 * 5);
    close_bench(&b);
}

static const char *const sorting[] = {"312", "123", "9876", "6789", "21", "12", NULL};

TEST(tells_the_first_the_better_and_the_fitting)
{
    bench b;
    open_bench(&b, sorting);
    assert_int_equal(try_primitive(&b, "MAP[+1]"), 0);
    assert_int_equal(try_primitive(&b, "MAP[*2]"), 0);
    assert_int_equal(try_primitive(&b, "REVERSE"), 0);
    assert_int_equal(try_primitive(&b, "REVERSE"), 0);
    assert_int_equal(try_primitive(&b, "SORT"), SUNDER_FITS);
    assert_int_equal(try_primitive(&b, "SORT"), SUNDER_FITS);
    const uint32_t passed[] = {0, 2, 3, 3};
    assert_int_equal(b.heard.programs.count, SUNDER_LENGTH(passed));
    for (size_t i = 0; i < SUNDER_LENGTH(passed); i++)
        assert_int_equal(b.heard.programs.items[i].passed, passed[i]);
    assert_string_equal(b.heard.programs.items[1].text, "(REVERSE var0)");
    close_bench(&b);
}

TEST(spends_little_on_scoring_failures)
{
    bench b;
    open_bench(&b, sorting);
    const uint64_t tries = 50000;
    for (uint64_t i = 0; i < tries; i++)
        try_primitive(&b, "MAP[+1]");
    assert_int_equal(b.judge.evaluations - b.judge.scoring_evaluations, tries);
    assert_in_range(b.judge.scoring_evaluations, 2000 + tries / 16,
                    2010 + b.judge.evaluations / 16);
    close_bench(&b);
}

TEST(a_candidate_over_its_steps_fails)
{
    bench b;
    open_bench(&b, sorting);
    b.problem.settings.max_steps = 1;
    outcome end = run_search(&b.problem, NULL, UINT64_MAX);
    assert_int_equal(end.state, SUNDER_SEARCH_EXHAUSTED);
    assert_int_equal(b.heard.programs.count, 1);
    assert_int_equal(b.heard.programs.items[0].passed, 0);
    close_bench(&b);
}

TEST(both_methods_find_a_program_that_fits)
{
    for (sunder_method method = SUNDER_HEAP; method <= SUNDER_SQRT; method++) {
        bench b;
        open_bench(&b, (const char *[]){"312", "246", "4031", "0268", NULL});
        b.problem.settings.method = method;
        run_search(&b.problem, NULL, 20000);
        assert_int_equal(b.heard.programs.items[b.heard.programs.count - 1].passed, 2);
        close_bench(&b);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puts_selective_and_cheap_examples_first),
        cmocka_unit_test(tells_the_first_the_better_and_the_fitting),
        cmocka_unit_test(spends_little_on_scoring_failures),
        cmocka_unit_test(a_candidate_over_its_steps_fails),
        cmocka_unit_test(both_methods_find_a_program_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
