/* Shortcuts for operations on lists, against the operations themselves. */
#include "base/random.h"
#include "lang/endless.h"
#include "lang/interpret.h"
#include "search/lanes/screens.h"
#include "testing.h"

static const int64_t STEPS = 1 << 22;

static sunder_value value_of(sunder_arena *arena, const char *text)
{
    sunder_error error;
    const sunder_term *term = sunder_term_parse(arena, text, &error);
    if (!term)
        fail_msg("%s", error.message);
    sunder_value value;
    assert_true(
        sunder_evaluate(&(sunder_machine){.arena = arena, .steps = STEPS}, term, NULL, &value));
    return value;
}

static sunder_value draw_function(sunder_random *random, sunder_arena *arena,
                                  const sunder_type *type)
{
    static const char *const texts[][3] = {
        {"(+ 1)", "(mod 3)", "(lambda (x) (mod x 5))"},
        {"(le? 2)", "is-prime", "(lambda (x) (eq? 0 (mod x 4)))"},
        {"-", "mod", "(lambda (x y) y)"},
    };
    const int kind = sunder_type_arity(type) == 2 ? 2 : type->result->kind == SUNDER_TYPE_BOOL;
    return value_of(arena, texts[kind][sunder_random_below(random, 3)]);
}

/* A type variable stands for an integer. */
static sunder_value draw(sunder_random *random, sunder_arena *arena, const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_FUNCTION)
        return draw_function(random, arena, type);
    sunder_value value = {.integer = (int64_t)sunder_random_below(random, 5) - 1};
    if (type->kind == SUNDER_TYPE_LIST) {
        sunder_value *items = sunder_list_new(arena, sunder_random_below(random, 4), &value);
        for (size_t i = 0; i < value.list->length; i++)
            items[i] = draw(random, arena, type->element);
    }
    return value;
}

/* Returns the lanes that it rejected. */
static sunder_mask check_screen(const sunder_primitive *primitive, sunder_random *random,
                                sunder_arena *arena)
{
    sunder_error error;
    const sunder_type *type = sunder_type_parse(arena, primitive->type, &error);
    sunder_operands in = {.type = sunder_list_type(arena, &sunder_int_type),
                          .budget = {.arena = arena, .steps = 1000}};
    sunder_value columns[SUNDER_MAX_ARITY][SUNDER_LANES];
    sunder_mask rejected = 0;
    for (uint32_t i = 0; i < primitive->arity; i++) {
        in.arguments[i] = columns[i];
        for (uint32_t lane = 0; lane < SUNDER_LANES; lane++)
            columns[i][lane] = draw(random, arena, sunder_type_parameter(type, i));
    }
    for (uint32_t lane = 0; lane < SUNDER_LANES; lane++) {
        sunder_value arguments[SUNDER_MAX_ARITY];
        for (uint32_t i = 0; i < primitive->arity; i++)
            arguments[i] = columns[i][lane];
        sunder_machine machine = in.budget;
        sunder_value result;
        if (!sunder_apply(primitive, &machine, arguments, &result))
            continue;
        const sunder_mask passed = sunder_screen_find(primitive)(&in, result, SUNDER_ALL_LANES);
        if (!((passed >> lane) & 1))
            fail_msg("the screen of %s loses a result", primitive->name);
        rejected |= ~passed;
    }
    return rejected;
}

TEST(a_screen_passes_the_lane_whose_result_is_wanted_and_not_all_others)
{
    sunder_random random = sunder_random_stream(5, 0);
    for (const sunder_named_screen *entry = sunder_list_screens; entry->operation; entry++) {
        const sunder_primitive *primitive = sunder_primitive_find(entry->operation);
        assert_non_null(primitive);
        sunder_arena arena = {0};
        for (int round = 0; round < 20; round++)
            assert_int_not_equal(check_screen(primitive, &random, &arena), 0);
        sunder_arena_release(&arena);
    }
}

/* Whether one of the first so many seeds passes. */
static bool stops(sunder_machine *machine, sunder_value seed, sunder_value stop, sunder_value step,
                  int rounds)
{
    sunder_value stopped = {0};
    while (rounds-- > 0 && sunder_call(machine, stop, &seed, 1, &stopped) && !stopped.integer)
        if (!sunder_call(machine, step, &seed, 1, &seed))
            break;
    return stopped.integer;
}

/* Returns how many are called endless. The lists end with NULL. */
static int check_unfolds(sunder_arena *arena, sunder_value seed, const char *const *stop_texts,
                         const char *const *step_texts)
{
    int endless = 0;
    for (const char *const *a = stop_texts; *a; a++)
        for (const char *const *b = step_texts; *b; b++) {
            const sunder_value stop = value_of(arena, *a);
            const sunder_value step = value_of(arena, *b);
            sunder_machine machine = {.arena = arena, .steps = STEPS};
            if (stops(&machine, seed, stop, step, 1) ||
                !sunder_unfold_is_endless(seed, stop.closure, step.closure))
                continue;
            if (stops(&machine, seed, stop, step, 200))
                fail_msg("%s ends an unfold by %s", *a, *b);
            endless++;
        }
    return endless;
}

TEST(an_unfold_that_is_called_endless_does_not_stop)
{
    static const char *const tests[] = {
        "is-square",  "is-prime", "(eq? 4)", "(eq? -3)",    "(is-mod 6)",
        "(is-mod 0)", "(gt? 2)",  "(le? 2)", "(is-mod -4)", "(lambda (x) (eq? x 9))",
        NULL};
    static const char *const strides[] = {"(+ 1)",
                                          "(+ -1)",
                                          "(+ 2)",
                                          "(+ -3)",
                                          "(+ 4)",
                                          "(+ 0)",
                                          "(+ 41)",
                                          "(iter 3 (+ 2))",
                                          "(iter -1 (+ 1))",
                                          "(iter 2 (* 2))",
                                          "(- 5)",
                                          "(+ 9223372036854775807)",
                                          NULL};
    static const char *const changes[] = {
        "cdr",          "(map (+ 1))",       "(cons 1)", "(append 1)", "(filter is-prime)",
        "(iter 2 cdr)", "(iter 2 (cons 0))", NULL};
    sunder_arena arena = {0};
    for (int64_t seed = -20; seed <= 20; seed++)
        assert_true(check_unfolds(&arena, (sunder_value){seed}, tests, strides) >= 10);
    assert_int_equal(check_unfolds(&arena, value_of(&arena, "(range 2)"),
                                   (const char *[]){"empty?", NULL}, changes),
                     4);
    sunder_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screen_passes_the_lane_whose_result_is_wanted_and_not_all_others),
        cmocka_unit_test(an_unfold_that_is_called_endless_does_not_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
