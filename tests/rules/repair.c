#include "grammar/sample.h"
#include "guide/proposals/distance.h"
#include "guide/proposals/editor.h"
#include "guide/proposals/read.h"
#include "guide/proposals/weigh.h"
#include "testing.h"

enum {
    LONGEST = 128
};

static uint32_t distance(const sunder_type *type, sunder_value wanted, sunder_value value)
{
    sunder_target target;
    sunder_target_init(&target, type, wanted);
    return sunder_target_miss(&target, value).distance;
}

static uint32_t distance_by_table(sunder_string a, sunder_string b)
{
    static uint32_t table[LONGEST + 1][LONGEST + 1];
    for (uint32_t i = 0; i <= a.length; i++)
        for (uint32_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0)
                table[i][j] = i + j;
            else if (a.characters[i - 1] == b.characters[j - 1])
                table[i][j] = table[i - 1][j - 1];
            else
                table[i][j] = 1 + SUNDER_MIN(table[i - 1][j], table[i][j - 1]);
        }
    return table[a.length][b.length];
}

static sunder_value random_string(sunder_random *random, size_t length, sunder_arena *arena)
{
    sunder_value value;
    wchar_t *characters = sunder_string_new(arena, length, &value.string);
    for (size_t i = 0; i < length; i++)
        characters[i] = (wchar_t)sunder_random_between(random, 'a', 'd');
    return value;
}

TEST(strings_are_as_far_apart_as_the_plain_table_says)
{
    sunder_random random = {1};
    sunder_arena arena = {0};
    for (int i = 0; i < 300; i++) {
        const sunder_value a =
            random_string(&random, sunder_random_below(&random, LONGEST + 1), &arena);
        const sunder_value b =
            random_string(&random, sunder_random_below(&random, LONGEST + 1), &arena);
        assert_int_equal(distance(&sunder_string_type, a, b),
                         distance_by_table(*a.string, *b.string));
    }
    const sunder_value whole = random_string(&random, 1000, &arena);
    const sunder_string start = sunder_string_part(*whole.string, 0, 990);
    assert_int_equal(distance(&sunder_string_type, whole, whole), 0);
    assert_int_equal(distance(&sunder_string_type, whole, (sunder_value){.string = &start}), 10);
    sunder_arena_release(&arena);
}

TEST(other_values_have_distances_of_their_own)
{
    sunder_arena arena = {0};
    const sunder_value least = {INT64_MIN};
    const sunder_value five = {5};
    assert_int_equal(distance(&sunder_int_type, least, (sunder_value){INT64_MAX}), 64);
    assert_int_equal(distance(&sunder_int_type, five, (sunder_value){-1}), 3);
    assert_int_equal(distance(&sunder_int_type, five, five), 0);
    assert_int_equal(distance(sunder_bitvector_type(&arena, 8), five, (sunder_value){6}), 2);

    const sunder_value items[] = {{1}, {2}, {3}, {4}};
    const sunder_value lists[] = {{.list = &(sunder_list){3, items}},
                                  {.list = &(sunder_list){3, items + 1}}};
    const sunder_type *list = sunder_list_type(&arena, &sunder_int_type);
    assert_int_equal(distance(list, lists[0], lists[1]), 2);
    assert_int_equal(distance(sunder_list_type(&arena, list),
                              (sunder_value){.list = &(sunder_list){2, lists}},
                              (sunder_value){.list = &(sunder_list){1, lists + 1}}),
                     1);
    sunder_arena_release(&arena);
}

/* Returns what follows the program at `rules`. */
static const uint32_t *assert_derives(const sunder_grammar *grammar, uint32_t nonterminal,
                                      const uint32_t *rules)
{
    const sunder_nonterminal *owner = &grammar->nonterminals[nonterminal];
    assert_in_range(*rules, owner->first_rule, owner->first_rule + owner->rule_count - 1);
    const sunder_rule *rule = &grammar->rules[*rules++];
    for (uint32_t i = 0; i < rule->arity; i++)
        rules = assert_derives(grammar, rule->arguments[i], rules);
    return rules;
}

static void check_walks(sunder_editor *editor)
{
    sunder_edited program = {0};
    int made = 0;
    for (int i = 0; i < 5000; i++) {
        sunder_edited next;
        const bool starts = program.length == 0 || i % 100 == 0;
        if (!(starts ? sunder_editor_start(editor, &next)
                     : sunder_editor_edit(editor, &program, &next)))
            continue;
        assert_ptr_equal(assert_derives(editor->grammar, SUNDER_START, next.rules),
                         next.rules + next.length);
        program = next;
        made++;
    }
    assert_true(made > 500);
}

TEST(every_edit_is_a_program_of_the_grammar)
{
    const char *const texts[] = {"(MAP[*2] (SORT (TAKE (HEAD var0) var0)))",
                                 "(SORT (nonsense (REVERSE var0)))",
                                 "(map (lambda (x) (+ x 1)) (reverse var0))", ""};
    const sample samples[] = {
        {0}, {.bounds = {.depth = 4}}, {.bounds = {.size = 6}}, {.dsl = "list"}};
    for (size_t i = 0; i < SUNDER_LENGTH(samples); i++) {
        sunder_grammar *grammar = compile_sample(samples[i]);
        const sunder_value empty = {.list = &(sunder_list){0}};
        const sunder_problem problem = {
            .grammar = grammar,
            .examples = {grammar->type, &(sunder_example){&empty, empty}, .count = 1}};
        sunder_proposals proposals = sunder_proposals_read(grammar, texts, SUNDER_LENGTH(texts));
        sunder_guided guided = sunder_proposals_weigh(grammar, &proposals, (sunder_weighing){0});
        sunder_editor editor;
        sunder_editor_init(&editor, &problem, &guided, &proposals, (sunder_random){i});
        check_walks(&editor);
        sunder_editor_release(&editor);
        sunder_guided_release(&guided);
        sunder_arena_release(&proposals.arena);
        sunder_grammar_free(grammar);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_are_as_far_apart_as_the_plain_table_says),
        cmocka_unit_test(other_values_have_distances_of_their_own),
        cmocka_unit_test(every_edit_is_a_program_of_the_grammar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
