/* One task or value from its text, and what is done with examples. */
#include <cJSON.h>
#include <stdlib.h>

#include "quotes.h"
#include "task/json.h"
#include "testing.h"

#define EXAMPLE "{'inputs': [1], 'output': 2}"

static sunder_task *try_parse(const char *text, sunder_error *error)
{
    char *json = with_quotes(text);
    sunder_task *task = sunder_task_parse(json, "nameless", NULL, error);
    free(json);
    return task;
}

static sunder_task *parse(const char *text)
{
    sunder_error error;
    sunder_task *task = try_parse(text, &error);
    if (!task) {
        print_error("%s\n", error.message);
        abort();
    }
    return task;
}

static void check_type(const char *text, const char *type)
{
    sunder_task *task = parse(text);
    assert_string_equal(sunder_type_text(&task->arena, task->examples.type), type);
    assert_ptr_equal(task->tests.type, task->examples.type);
    sunder_task_free(task);
}

static void check_refused(const char *text, const char *cause)
{
    sunder_error error;
    assert_null(try_parse(text, &error));
    char *quoted = with_quotes(cause);
    sunder_fail_in(&error, "");
    if (!strstr(error.message, quoted))
        fail_msg("%s", error.message);
    free(quoted);
}

/* `outcome` is the value and its type, or the message. */
static void check_value(const char *text, const char *outcome)
{
    sunder_arena arena = {0};
    sunder_value value;
    const sunder_type *type = NULL;
    sunder_error error;
    sunder_buffer out = {0};
    if (sunder_value_parse(&arena, text, &value, &type, &error)) {
        sunder_value_print(&out, type, value);
        sunder_buffer_format(&out, " is %s", sunder_type_text(&arena, type));
    } else {
        sunder_buffer_text(&out, error.message);
    }
    if (!strstr(out.items, outcome))
        fail_msg("%s", out.items);
    free(out.items);
    sunder_arena_release(&arena);
}

TEST(integers_are_exact_or_refused)
{
    check_value("[9007199254740993,-9223372036854775808 ,9223372036854775807]",
                "[9007199254740993, -9223372036854775808, 9223372036854775807] is list(int)");
    check_value(" 9007199254740993.00 ", "9007199254740993 is int");
    check_value("9223372036854775808", "9223372036854775808 does not fit");
    check_value("[1.0000000000000000000001]", "1.0000000000000000000001 is not written as an");
    check_value("1e3", "1e3 is not written as an integer");
}

TEST(strings_are_unicode_with_json_escapes)
{
    check_value("[\"\\u00e9é\\ud83d\\ude00\", \"\", \"\\\"\\\\\\/\\n\"]",
                "[\"éé😀\", \"\", \"\\\"\\\\/\\u000a\"] is list(string)");
    check_value("\"\\\\u0000\"", "\"\\\\u0000\" is string");
    check_value("\"a\\u0000b\"", "is a NUL");
    check_value("\"\\ud83d!\"", "half of a surrogate pair");
    check_value("\"\\uDE00\"", "half of a surrogate pair");
    check_value("\"C:\\data\"", "a backslash is written");
    check_value("\"caf\xe9\"", "not UTF-8");
    check_value("[\"1\", 1]", "expected a string, not a number");
    check_type("{'type': 'list(string) -> string', 'examples': [{'inputs': [[]], 'output': ''}]}",
               "list(string) -> string");
}

TEST(values_have_one_type)
{
    check_value("[[], [true]]", "[[], [true]] is list(list(bool))");
    check_value("[[]]", "[[]] is list(list(t0))");
    check_value("[1, true]", "expected an integer, not a boolean");
    check_value("[1, []]", "expected an integer, not a list");
    check_value("[[], 1]", "expected a list, not a number");
    check_value("[null]", "not null");
    check_value("[1, \"1\"]", "expected an integer, not a string");
    check_value("[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]", "limit of 16");
}

TEST(bad_json_gets_a_hint)
{
    check_value("", "it is empty");
    check_value("[1, 2", "ends early");
    check_value("[1, 2,]", "a comma comes before");
    check_value("{\"a\": 1, }", "a comma comes before");
    check_value("[NaN]", "it has no NaN");
    check_value("[True]", "lower case");
    check_value("{'a': 1}", "double quotes");
    check_value("1 2", "text after the value");
    check_refused("{'name': 'a\\u0000b'}", ":1:12: not valid JSON: this escape");
}

TEST(types_come_from_all_examples_and_tests)
{
    check_type("{'examples': [{'inputs': [[], 1], 'output': [[]]}]}",
               "list(int) -> int -> list(list(int))");
    check_type("{'tests': [{'inputs': [[]], 'output': [true]}], 'examples': ["
               "{'inputs': [[]], 'output': []}, {'inputs': [[[1]]], 'output': []}]}",
               "list(list(int)) -> list(bool)");
    check_type("{'type': 'list(bool) -> int', 'examples': [{'inputs': [[]], 'output': 0}]}",
               "list(bool) -> int");
}

TEST(bad_tasks_name_place_and_cause)
{
    check_refused("{'examples': [" EXAMPLE ",\n{'inputs': [[1]], 'output': 2}]}",
                  ":2:13: example 2: input 1: expected an integer, not a list");
    check_refused("{'examples': [" EXAMPLE "], 'tests': [{'inputs': [1], 'output': true}]}",
                  "test 1: output: expected an integer");
    check_refused("{'examples': [" EXAMPLE ", {'inputs': [1, 2], 'output': 2}]}",
                  "example 2: 2 inputs, but example 1 has 1");
    check_refused("{'type': 'int -> int -> int', 'examples': [" EXAMPLE "]}", "'type' has 2");
    check_refused("{'type': 't0 -> t0', 'examples': [" EXAMPLE "]}", "string and list only");
    check_refused("{'type': 'int -> num', 'examples': [" EXAMPLE "]}", "at character 8");
    check_refused("{'examples': [{'input': [1], 'output': 2}]}", "'input'; did you mean 'inputs'");
    check_refused("{'examples': [{'inputs': [1], 'ouptut': 2}]}", "did you mean 'output'");
    check_refused("{'Example': []}", "did you mean 'examples'");
    check_refused("{'examples': [" EXAMPLE "], 'test': []}", "did you mean 'tests'");
    check_refused("{'examples': [{'inputs': [1]}]}", "example 1: 'output' is missing");
    check_refused("{'examples': [{'inputs': 1, 'output': 2}]}", "'inputs' must be a list");
    check_refused("{'examples': [{'inputs': [1], 'output': 2, 'output': 3}]}", "given twice");
    check_refused("{'examples': []}", "at least one example");
    check_refused("{'name': 7}", "'name' must be a string");
    check_refused("{'sketch': ['?', 1]}", "a sketch must be a string");
    check_refused("{'examples': [{'inputs': [], 'output': 1}], 'proposals': 'a.json'}",
                  "proposals are a list of strings, not a string");
}

TEST(other_keys_are_kept_for_the_caller)
{
    char *text =
        with_quotes("{'timeout': 1.5, 'solution': 'a \\' [ 9', 'examples': [" EXAMPLE "]}");
    cJSON *json = NULL;
    sunder_error error;
    sunder_task *task = sunder_task_parse(text, "given", &json, &error);
    assert_non_null(task);
    assert_string_equal(task->name, "given");
    assert_int_equal(task->examples.items[0].output.integer, 2);
    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(json, "timeout")) == 1.5);
    cJSON_Delete(json);
    sunder_task_free(task);
    free(text);
}

static bool same_identity(const char *text)
{
    sunder_task *a = parse("{'name': 'a', 'examples': [" EXAMPLE "]}");
    sunder_task *b = parse(text);
    const bool same = memcmp(a->identity, b->identity, sizeof a->identity) == 0;
    sunder_task_free(a);
    sunder_task_free(b);
    return same;
}

TEST(identity_ignores_layout_only)
{
    assert_true(
        same_identity("{'examples':[{'output':2,\n'inputs':[1]}],'name':'a','solution':0}"));
    assert_false(same_identity("{'name': 'b', 'examples': [" EXAMPLE "]}"));
    assert_false(same_identity("{'name': 'a', 'dsl': 'x', 'examples': [" EXAMPLE "]}"));
    assert_false(same_identity("{'name': 'a', 'tests': [" EXAMPLE "], 'examples': [" EXAMPLE "]}"));
    assert_false(same_identity("{'name': 'a', 'examples': [{'inputs': [1], 'output': 3}]}"));
}

TEST(unpacked_examples_score_and_contradict)
{
    sunder_task *task = parse("{'examples': [{'inputs': [[], 0], 'output': 0},"
                              "{'inputs': [[], 0], 'output': 0}, {'inputs': [[5], 0], 'output': 5},"
                              "{'inputs': [[5], -1], 'output': 5},"
                              "{'inputs': [[5], 0], 'output': 6}]}");
    sunder_buffer packed = {0};
    sunder_examples_pack(&packed, &task->examples);
    sunder_task_free(task);
    sunder_arena arena = {0};
    sunder_cursor cursor = {packed.items, packed.items + packed.count};
    sunder_examples examples = sunder_examples_unpack(&cursor, &arena);
    free(packed.items);

    sunder_error error;
    const sunder_term *program = sunder_term_parse(&arena, "(index var1 var0)", &error);
    assert_int_equal(sunder_examples_score(&examples, program), 2);
    uint32_t first = 0;
    uint32_t second = 0;
    assert_true(sunder_examples_contradict(&examples, &first, &second));
    assert_int_equal(first, 2);
    assert_int_equal(second, 4);
    examples.count--;
    assert_false(sunder_examples_contradict(&examples, &first, &second));
    sunder_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_are_exact_or_refused),
        cmocka_unit_test(strings_are_unicode_with_json_escapes),
        cmocka_unit_test(values_have_one_type),
        cmocka_unit_test(bad_json_gets_a_hint),
        cmocka_unit_test(types_come_from_all_examples_and_tests),
        cmocka_unit_test(bad_tasks_name_place_and_cause),
        cmocka_unit_test(other_keys_are_kept_for_the_caller),
        cmocka_unit_test(identity_ignores_layout_only),
        cmocka_unit_test(unpacked_examples_score_and_contradict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
