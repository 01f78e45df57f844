/* What the registry admits, and the values of a type with an equality of its own. */
#include <stdlib.h>
#include <string.h>

#include "lang/plugin/opaque.h"
#include "lang/plugin/registry.h"
#include "task/json.h"
#include "testing.h"

/* An hour of the day, which remembers how it was written: 25 is 1. */
static const char *read_hour(sunder_host *host, sunder_value form, sunder_value *value)
{
    *(int64_t *)host->new_opaque(host, sizeof(int64_t), value) = form.integer;
    return form.integer < 0 ? "it is negative" : NULL;
}

static uint64_t hash_hour(const void *hour)
{
    return *(const uint64_t *)hour % 24;
}

static bool same_hour(const void *a, const void *b)
{
    return hash_hour(a) == hash_hour(b);
}

static void write_hour(sunder_host *host, const void *hour, sunder_value *form)
{
    (void)host;
    form->bits = hash_hour(hour);
}

static void draw_hour(sunder_host *host, uint64_t seed, sunder_value *value)
{
    read_hour(host, (sunder_value){.bits = seed % 24}, value);
}

static bool greedy(sunder_host *host, const sunder_value *arguments, sunder_value *result)
{
    return host->new_list(host, arguments[0].bits, result) != NULL;
}

static uint32_t no_slice(const int64_t *const *arguments, int64_t *results)
{
    results[0] = arguments[0][0];
    return UINT32_MAX;
}

static bool no_inverse(sunder_host *host, const sunder_value *arguments, sunder_value result,
                       sunder_value *argument)
{
    return result.integer && greedy(host, arguments, argument);
}

static const sunder_plugin_type types[] = {
    {"hour", "int", read_hour, write_hour, same_hour, hash_hour, draw_hour},
    {"int_hour", "int", read_hour, .write = write_hour},
    {0},
};
static const sunder_plugin_primitive primitives[] = {
    {"greedy", "int -> list(int)", .forward = greedy}, {0}};

static int register_clock(void **state)
{
    (void)state;
    static const sunder_plugin clock = {SUNDER_PLUGIN_VERSION, "clock", types, primitives};
    sunder_error error;
    return !sunder_plugin_register(&clock, 1, &error);
}

static void check_refused(const char *name, sunder_plugin_type type,
                          sunder_plugin_primitive primitive, const char *reason)
{
    const sunder_plugin_type its_types[] = {
        {"day", "int", read_hour, .write = write_hour}, type, {0}};
    const sunder_plugin_primitive its_primitives[] = {
        {"today", "day", .forward = greedy}, primitive, {0}};
    sunder_error error;
    assert_false(sunder_plugin_register(
        &(sunder_plugin){SUNDER_PLUGIN_VERSION, name, its_types, its_primitives}, 2, &error));
    if (!strstr(error.message, reason))
        fail_msg("\"%s\" lacks \"%s\"", error.message, reason);
    assert_null(sunder_opaque_type_find("day", 3));
    assert_null(sunder_primitive_find("today"));
}

#define REFUSE_NAME(reason, name) check_refused(name, types[2], primitives[1], reason)
#define REFUSE_TYPE(reason, ...) \
    check_refused("other", (sunder_plugin_type){__VA_ARGS__}, primitives[1], reason)
#define REFUSE_PRIMITIVE(reason, ...) \
    check_refused("other", types[2], (sunder_plugin_primitive){__VA_ARGS__}, reason)

static void test_bad_names_are_refused_and_leave_nothing(void **state)
{
    (void)state;
    REFUSE_NAME("has no name", NULL);
    REFUSE_NAME("plug-in 'a/b': its name must", "a/b");
    REFUSE_NAME("another plug-in", "clock");
    REFUSE_NAME("built-in DSL", "deepcoder");
    const char *const taken_types[] = {"int", "list", "t0", "hour", "day"};
    for (size_t i = 0; i < SUNDER_LENGTH(taken_types); i++)
        REFUSE_TYPE("already a type", .name = taken_types[i]);
    REFUSE_PRIMITIVE("primitive 'SORT': a built-in", .name = "SORT");
    REFUSE_PRIMITIVE("a plug-in's primitive", .name = "greedy");
    REFUSE_PRIMITIVE("a plug-in's primitive", .name = "today");
    REFUSE_PRIMITIVE("without spaces", .name = "a b");
    const char *const taken_names[] = {"var0", "x1", "-7", "true", "lambda", "list", "inputs"};
    for (size_t i = 0; i < SUNDER_LENGTH(taken_names); i++)
        REFUSE_PRIMITIVE("means something else", .name = taken_names[i]);
}

static void test_bad_declarations_are_refused(void **state)
{
    (void)state;
    REFUSE_TYPE("type 'week': it needs `form`", .name = "week");
    REFUSE_TYPE("or neither", "week", "int", read_hour, write_hour, .hash = hash_hour);
    REFUSE_TYPE("its form must", "week", "list(t0)", read_hour, .write = write_hour);
    REFUSE_PRIMITIVE("`forward`", "f", .type = "int");
    REFUSE_PRIMITIVE("at character 8", "f", "int -> week", .forward = greedy);
    REFUSE_PRIMITIVE("limit of 8", "f", "t0->t0->t0->t0->t0->t0->t0->t0->t0->t0",
                     .forward = greedy);
    REFUSE_PRIMITIVE("commutative", "f", "int -> bool -> int", greedy, .commutative = true);
    REFUSE_PRIMITIVE("only int and bool", "f", "hour -> int", greedy, .slice = no_slice);
    REFUSE_PRIMITIVE("inverses[1]", "f", "int -> int", greedy, .inverses = {NULL, no_inverse});
    REFUSE_PRIMITIVE("without functions", "f", "t0 -> t0", greedy, .inverses = {no_inverse});
}

static sunder_value parse(sunder_arena *arena, const char *text, const sunder_type **type)
{
    sunder_value value;
    sunder_error error;
    assert_true(sunder_value_parse(arena, text, &value, type, &error));
    return value;
}

static void test_equality_is_the_plugins_or_else_that_of_bytes(void **state)
{
    (void)state;
    sunder_arena arena = {0};
    const struct {
        const char *a, *b;
        bool equal;
    } pairs[] = {
        {"[{\"hour\": 1}]", "[{\"hour\": 25}]", true},
        {"[{\"hour\": 1}]", "[{\"hour\": 2}]", false},
        {"{\"int_hour\": 1}", "{\"int_hour\": 1}", true},
        {"{\"int_hour\": 1}", "{\"int_hour\": 25}", false},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(pairs); i++) {
        const sunder_type *type = NULL;
        const sunder_value a = parse(&arena, pairs[i].a, &type);
        const sunder_value b = parse(&arena, pairs[i].b, &type);
        assert_int_equal(sunder_value_equal(type, a, b), pairs[i].equal);
        assert_int_equal(sunder_value_hash(type, a, 5) == sunder_value_hash(type, b, 5),
                         pairs[i].equal);
    }
    sunder_arena_release(&arena);
}

static void test_values_survive_copying_and_packing(void **state)
{
    (void)state;
    sunder_arena first = {0};
    sunder_arena second = {0};
    sunder_buffer bytes = {0};
    const sunder_type *type = NULL;
    sunder_value value = parse(&first, "[{\"hour\": 27}, {\"hour\": 4}]", &type);
    value = sunder_value_copy(&second, type, value);
    assert_true(sunder_arena_holds(&second, value.list->items[1].opaque));
    sunder_type_pack(&bytes, type);
    sunder_value_pack(&bytes, type, value);
    sunder_cursor in = {bytes.items, bytes.items + bytes.count};
    type = sunder_type_unpack(&in, &first);
    value = sunder_value_unpack(&in, &first, type);
    bytes.count = 0;
    sunder_value_print(&bytes, type, value);
    assert_string_equal(bytes.items, "[{\"hour\": 3}, {\"hour\": 4}]");

    assert_true(sunder_opaque_draw(&first, type->element, 51, &value));
    assert_int_equal(hash_hour(value.opaque), 3);
    assert_false(sunder_opaque_draw(&first, sunder_opaque_type_find("int_hour", 8), 51, &value));
    free(bytes.items);
    sunder_arena_release(&first);
    sunder_arena_release(&second);
}

static void test_no_size_gets_round_the_steps(void **state)
{
    (void)state;
    sunder_machine machine = {.steps = 1000};
    sunder_value value = {.bits = SIZE_MAX};
    assert_false(sunder_apply(sunder_primitive_find("greedy"), &machine, &value, &value));
    assert_true(machine.steps < 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bad_names_are_refused_and_leave_nothing),
        cmocka_unit_test(test_bad_declarations_are_refused),
        cmocka_unit_test(test_equality_is_the_plugins_or_else_that_of_bytes),
        cmocka_unit_test(test_values_survive_copying_and_packing),
        cmocka_unit_test(test_no_size_gets_round_the_steps),
    };
    return cmocka_run_group_tests(tests, register_clock, NULL);
}
