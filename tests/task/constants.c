#include "task/mining/constants.h"

#include <stdlib.h>

#include "quotes.h"
#include "task/json.h"
#include "testing.h"

#define PAIR(input, output) "{'inputs': [" input "], 'output': " output "}"

static sunder_task *parse(const char *examples)
{
    sunder_buffer text = {0};
    sunder_buffer_format(&text, "{'examples': [%s]}", examples);
    char *json = with_quotes(text.items);
    sunder_error error;
    sunder_task *task = sunder_task_parse(json, "task", NULL, &error);
    assert_non_null(task);
    free(json);
    free(text.items);
    return task;
}

/* 0 if the literal is not mined. */
static double weight_of(const char *examples, const char *literal)
{
    sunder_task *task = parse(examples);
    char *name = with_quotes(literal);
    const sunder_term *term = sunder_term_named(&task->arena, name);
    const sunder_type *type = term->literal.type;
    const sunder_constants mined = sunder_mine_constants(&task->examples, type, 100, &task->arena);
    double weight = 0;
    for (uint32_t i = 0; i < mined.count; i++) {
        assert_true(mined.items[i].weight > 0);
        assert_true(mined.items[i].weight <= (i ? mined.items[i - 1].weight : 1));
        if (sunder_value_equal(type, mined.items[i].value, term->literal.value)) {
            assert_true(weight == 0);
            weight = mined.items[i].weight;
        }
    }
    free(name);
    sunder_task_free(task);
    return weight;
}

TEST(separators_and_shared_words_come_from_the_inputs)
{
    const char *examples = PAIR("'www.ab.org, x'", "'ab'") "," PAIR("'www.cd.net, y;'", "'cd'");
    assert_true(weight_of(examples, "'.'") == 1);
    assert_true(weight_of(examples, "';'") == 0.5);
    assert_true(weight_of(examples, "', '") > 0);
    assert_true(weight_of(examples, "'www.'") > 0);
    assert_true(weight_of(examples, "'org'") == 0);
    assert_true(weight_of(examples, "'ab'") == 0);
}

TEST(what_outputs_add_is_found_also_within_words)
{
    const char *titles = PAIR("'john'", "'Dr. John'") "," PAIR("'jane'", "'Dr. Jane'");
    assert_true(weight_of(titles, "'Dr. '") == 1);
    assert_true(weight_of(titles, "'Dr. J'") < 1);
    assert_true(weight_of(PAIR("'tall'", "'taller'") "," PAIR("'old'", "'older'"), "'er'") > 0);
}

TEST(what_outputs_add_is_found_at_both_ends_of_a_long_text)
{
    sunder_buffer examples = {0};
    for (int i = 1; i <= 2; i++)
        sunder_buffer_format(&examples, "%s" PAIR("'%0999d'", "'<b>%0999d</b>'"), i > 1 ? "," : "",
                             i, i);
    assert_true(weight_of(examples.items, "'<b>'") == 1);
    assert_true(weight_of(examples.items, "'</b>'") == 1);
    free(examples.items);
}

TEST(what_one_example_spells_out_is_dear)
{
    assert_true(weight_of(PAIR("'Al Bo'", "'AB'"), "'AB'") < 0.01);
    assert_true(weight_of(PAIR("'J Smith'", "'jsmith@a.example'"), "'@a.example'") > 0);
    assert_true(weight_of(PAIR("'J Smith'", "'jsmith@a.example'"), "'jsmith@a.example'") == 0);
}

TEST(integers_recur_or_lead_to_the_output)
{
    assert_true(weight_of(PAIR("[1, 2]", "[38, 39]") "," PAIR("[5]", "[42]"), "37") > 0);
    assert_true(weight_of(PAIR("2", "120") "," PAIR("-3", "-180"), "60") > 0);
    assert_true(weight_of(PAIR("[1]", "[1, 99]") "," PAIR("[]", "[99]"), "99") == 0.5);
    assert_true(weight_of(PAIR("-1", "-9223372036854775808") "," PAIR("2", "7"), "2") == 0);
}

TEST(a_step_of_all_items_outweighs_chance)
{
    assert_true(weight_of(PAIR("[1, 2]", "[38, 39]") "," PAIR("[5, 0]", "[42, 37]"), "37") == 1);
    assert_true(weight_of(PAIR("[0, 2]", "[0, 120]") "," PAIR("[3, -1]", "[180, -60]"), "60") == 1);
}

TEST(bounds_lie_where_the_outputs_stop_short)
{
    const char *kept = PAIR("[12, 90, 51]", "[90, 51]") "," PAIR("[70, 49]", "[70]");
    assert_true(weight_of(kept, "51") > 0);
    assert_true(weight_of(kept, "90") == 0);
    assert_true(weight_of(PAIR("[7, 40]", "[false, true]") "," PAIR("[33]", "[true]"), "33") > 0);
    assert_true(weight_of(PAIR("[47, 5]", "[23, 5]") "," PAIR("[30]", "[6]"), "24") > 0);
}

TEST(bitvectors_come_from_the_outputs_of_a_sample)
{
    enum {
        COUNT = 1000
    };
    sunder_arena arena = {0};
    sunder_example *items = SUNDER_ARENA_NEW(&arena, sunder_example, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        items[i] = (sunder_example){.output.bits = i < COUNT / 2 ? i : 0xabcd};
    const sunder_type *type = sunder_bitvector_type(&arena, 16);
    const sunder_examples examples = {type, items, COUNT, 0};
    const sunder_constants mined = sunder_mine_constants(&examples, type, 3, &arena);
    assert_int_equal(mined.count, 3);
    assert_int_equal(mined.items[0].value.bits, 0xabcd);
    assert_int_equal(
        sunder_mine_constants(&examples, sunder_bitvector_type(&arena, 8), 3, &arena).count, 0);
    sunder_arena_release(&arena);
}

TEST(a_dsl_gains_each_constant_once)
{
    sunder_error error;
    sunder_dsl *dsl = sunder_dsl_parse(
        "own", "(constants \"-\" 7) (mine (string 2)) (weights (4 mined))", &error);
    sunder_task *task = parse(PAIR("'a-b/c;d'", "'a'"));
    const sunder_dsl *more = sunder_dsl_with_constants(dsl, &task->examples, &task->arena);
    assert_int_equal(more->count, 3);
    assert_string_equal(more->entries[2].name, "\"/\"");
    assert_true(more->entries[0].weight == 4 && dsl->entries[0].weight == 1);
    sunder_task_free(task);
    sunder_dsl_free(dsl);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators_and_shared_words_come_from_the_inputs),
        cmocka_unit_test(what_outputs_add_is_found_also_within_words),
        cmocka_unit_test(what_outputs_add_is_found_at_both_ends_of_a_long_text),
        cmocka_unit_test(what_one_example_spells_out_is_dear),
        cmocka_unit_test(integers_recur_or_lead_to_the_output),
        cmocka_unit_test(a_step_of_all_items_outweighs_chance),
        cmocka_unit_test(bounds_lie_where_the_outputs_stop_short),
        cmocka_unit_test(bitvectors_come_from_the_outputs_of_a_sample),
        cmocka_unit_test(a_dsl_gains_each_constant_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
