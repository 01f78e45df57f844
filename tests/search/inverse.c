/* Every way is tried on small values, against the primitive's own semantics. */
#include "search/inverse/inverse.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "lang/smt.h"
#include "testing.h"

enum {
    TRIALS = 3000,
    WIDTH = 4,
};

static sunder_arena arena;
static sunder_random dice;

static uint64_t roll(uint64_t sides)
{
    return sunder_random_below(&dice, sides);
}

static sunder_value any_value(const sunder_type *type)
{
    sunder_value value = {.bits = roll(type->kind == SUNDER_TYPE_BOOL ? 2 : 1 << WIDTH)};
    const size_t length = roll(2) ? roll(2) : roll(6);
    if (type->kind == SUNDER_TYPE_STRING) {
        wchar_t *characters = sunder_string_new(&arena, length, &value.string);
        for (size_t i = 0; i < length; i++)
            characters[i] = L"aa1 A0"[roll(6)];
    } else if (type->kind == SUNDER_TYPE_LIST) {
        sunder_value *items = sunder_list_new(&arena, length, &value);
        for (size_t i = 0; i < length; i++)
            items[i] = any_value(type->element);
    } else if (type->kind == SUNDER_TYPE_INT || type->kind == SUNDER_TYPE_VARIABLE) {
        value.integer = (int64_t)roll(8) - 2;
    }
    return value;
}

/* One that `value` meets, and often others too. */
static sunder_want want_met_by(const sunder_type *type, sunder_value value)
{
    sunder_want want = sunder_want_equal(type, value);
    if (roll(2))
        return want;
    if (type->kind == SUNDER_TYPE_BITVECTOR) {
        const uint64_t care = 1 + roll((1 << WIDTH) - 1);
        return roll(2) ? sunder_want_bits(value.bits, care)
                       : sunder_want_number(value.bits - (roll(1 << WIDTH) & ~care), care, 0);
    }
    if (type->kind == SUNDER_TYPE_INT)
        return sunder_want_range(value.integer - (int64_t)roll(3),
                                 value.integer + (int64_t)roll(3));
    if (type->kind == SUNDER_TYPE_LIST) {
        want.kind = SUNDER_WANT_BEGINNING;
        want.list.length = roll(want.list.length + 1);
    } else if (type->kind == SUNDER_TYPE_STRING) {
        const sunder_value pair[] = {value, any_value(type)};
        sunder_apply(sunder_primitive_find("str.++"),
                     &(sunder_machine){.arena = &arena, .steps = 1000}, pair, &value);
        return sunder_want_text(SUNDER_WANT_PREFIX, *value.string);
    }
    return want;
}

/* The value that a want names, where it names one. */
static sunder_value suggestion(const sunder_want *want, const sunder_type *type)
{
    if (want->kind == SUNDER_WANT_STRING)
        return (sunder_value){.string = &want->text};
    if (want->kind == SUNDER_WANT_LIST || want->kind == SUNDER_WANT_BEGINNING)
        return (sunder_value){.list = &want->list};
    return any_value(type);
}

static const sunder_type *ground(const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_LIST)
        return sunder_list_type(&arena, ground(type->element));
    return type->kind == SUNDER_TYPE_VARIABLE ? &sunder_int_type : type;
}

/* Returns how many values the way allowed in its hole. */
static int try_once(const sunder_primitive *primitive, const sunder_type *type,
                    const sunder_way *way)
{
    sunder_value arguments[SUNDER_MAX_ARITY];
    sunder_value known[SUNDER_MAX_ARITY];
    sunder_value result;
    sunder_machine machine = {.arena = &arena, .steps = 1000000};
    for (uint32_t i = 0; i < primitive->arity; i++)
        arguments[i] = any_value(sunder_type_parameter(type, i));
    if (!sunder_apply(primitive, &machine, arguments, &result))
        return 0;
    const sunder_type *result_type = ground(sunder_type_result(type));
    const sunder_want wanted = want_met_by(result_type, result);
    assert_true(sunder_want_accepts(&wanted, result_type, result));

    sunder_want want;
    sunder_inversion in = {&wanted, result_type, known, 0, way, primitive, &arena};
    for (;; in.step++) {
        if (!way->invert(&in, &want))
            return 0;
        if (in.step + 1 == primitive->arity)
            break;
        known[in.step] = arguments[way->order[in.step]];
        if (!sunder_want_accepts(&want, ground(sunder_type_parameter(type, way->order[in.step])),
                                 known[in.step]))
            return 0;
    }
    const uint32_t hole = way->order[in.step];
    const sunder_type *hole_type = ground(sunder_type_parameter(type, hole));
    int allowed = 0;
    for (int i = 0; i < 8; i++) {
        if (sunder_want_accepts(&want, hole_type, arguments[hole])) {
            allowed++;
            if (!sunder_apply(primitive, &machine, arguments, &result) ||
                !sunder_want_accepts(&wanted, result_type, result))
                fail_msg("%s, with its hole at %u, allows a wrong value", primitive->name, hole);
        }
        arguments[hole] = i ? any_value(hole_type) : suggestion(&want, hole_type);
    }
    return allowed;
}

static void check(const sunder_primitive *primitive, const sunder_way *way)
{
    const sunder_type *type = sunder_type_parse(&arena, primitive->type, &(sunder_error){0});
    int allowed = 0;
    for (int trial = 0; trial < TRIALS; trial++)
        allowed += try_once(primitive, type, way);
    if (allowed < 10)
        fail_msg("%s hardly ever allows a value", primitive->name);
}

static const sunder_primitive *on_bits(const char *name, uint32_t arity)
{
    const sunder_type *bits = sunder_bitvector_type(&arena, WIDTH);
    const sunder_type *result = NULL;
    return sunder_smt_operator(&arena, name, NULL, 0, (const sunder_type *[]){bits, bits}, arity,
                               &result, &(sunder_error){0});
}

TEST(whatever_a_way_allows_in_its_hole_gives_the_wanted_result)
{
    for (const sunder_way *const *family = sunder_way_families; *family; family++)
        for (const sunder_way *way = *family; way->operation; way++) {
            const sunder_primitive *primitive = sunder_primitive_find(way->operation);
            check(primitive->sized ? on_bits(primitive->name, primitive->arity) : primitive, way);
            sunder_arena_release(&arena);
        }
}

TEST(no_shift_gives_bits_beyond_its_width)
{
    const sunder_primitive *shift = on_bits("bvlshr", 2);
    const sunder_want wanted = sunder_want_integer(-1);
    sunder_ways ways = {0};
    sunder_ways_of(shift, &ways);
    const sunder_inversion in = {&wanted, NULL, NULL, 0, ways.items, shift, &arena};
    assert_false(ways.items->invert(&in, &(sunder_want){0}));
    free(ways.items);
    sunder_arena_release(&arena);
}

static const sunder_primitive *define(const char *type, uint32_t arity, const char *body)
{
    return sunder_primitive_define(&arena, body, type, arity,
                                   sunder_term_parse(&arena, body, &(sunder_error){0}));
}

static void check_definition(const sunder_primitive *primitive, size_t holes)
{
    sunder_ways ways = {0};
    sunder_ways_of(primitive, &ways);
    assert_int_equal(ways.count, holes);
    for (size_t i = 0; i < ways.count; i++)
        check(primitive, &ways.items[i]);
    free(ways.items);
    sunder_arena_release(&arena);
}

TEST(a_definition_is_undone_for_each_argument_that_it_uses_once_and_reversibly)
{
    check_definition(define("int -> int -> int", 2, "(- 3 (+ var1 (- var0 1)))"), 2);
    check_definition(define("int -> int -> int", 2, "(+ var0 (* var1 var1))"), 1);
    check_definition(define("int -> int -> int", 2, "(+ var0 (max var1 2))"), 1);
    check_definition(define("string -> string -> string", 2, "(str.++ var1 (str.++ \"a\" var0))"),
                     2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_a_way_allows_in_its_hole_gives_the_wanted_result),
        cmocka_unit_test(no_shift_gives_bits_beyond_its_width),
        cmocka_unit_test(a_definition_is_undone_for_each_argument_that_it_uses_once_and_reversibly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
