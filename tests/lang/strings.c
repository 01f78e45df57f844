/* The primitives of the strings DSL, and their inverses. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "lang/infer.h"
#include "lang/interpret.h"
#include "search/inverse/inverse.h"
#include "testing.h"

#define UNDEFINED "undefined"

enum {
    ROUNDS = 3000
};

/* The value as JSON, or UNDEFINED. */
static const char *outcome(sunder_arena *arena, const char *program, const sunder_value inputs[3])
{
    static const sunder_type *const types[] = {&sunder_string_type, &sunder_string_type,
                                               &sunder_int_type};
    sunder_error error;
    const sunder_term *term = sunder_term_parse(arena, program, &error);
    const sunder_type *type = term ? sunder_term_infer(arena, term, types, 3, &error) : NULL;
    if (!type)
        fail_msg("%s: %s", program, error.message);
    sunder_machine machine = {.arena = arena, .steps = 100000};
    sunder_value value;
    if (!sunder_evaluate(&machine, term, inputs, &value))
        return UNDEFINED;
    sunder_buffer text = {0};
    sunder_value_print(&text, type, value);
    const char *kept = sunder_arena_string(arena, text.items, text.count);
    free(text.items);
    return kept;
}

/* Apostrophes stand for quotes. */
static char *quoted(sunder_arena *arena, const char *text)
{
    char *copy = sunder_arena_string(arena, text, strlen(text));
    for (char *mark = copy; (mark = strchr(mark, '\''));)
        *mark = '"';
    return copy;
}

static void check_all(const char *const cases[][2], size_t count)
{
    sunder_arena arena = {0};
    for (size_t i = 0; i < count; i++) {
        const char *got = outcome(&arena, quoted(&arena, cases[i][0]), NULL);
        if (strcmp(got, quoted(&arena, cases[i][1])) != 0)
            fail_msg("%s is %s", cases[i][0], got);
    }
    sunder_arena_release(&arena);
}

TEST(picks_count_from_either_end_and_miss_what_is_missing)
{
    static const char *const cases[][2] = {
        {"(word ' a\\u{9}b-c\\u{a0}d ' 1)", "'b-c'"},
        {"(word 'a b' -2)", "'a'"},
        {"(word 'a b' 2)", UNDEFINED},
        {"(word 'a b' -9223372036854775808)", UNDEFINED},
        {"(token 'x_é1 z' 1)", "'é1'"},
        {"(letters '1 Jose\\u{301}!' 0)", "'Jose\u0301'"},
        {"(capitals 'aÉTé B' 0)", "'ÉT'"},
        {"(digits 'a12b034' -1)", "'034'"},
        {"(digits 'none' 0)", UNDEFINED},
        {"(number 'at -1,200.50.' 0)", "'-1,200.50'"},
        {"(number '10-12' 1)", "'12'"},
        {"(hump 'getHTTPCode2' 1)", "'HTTP'"},
        {"(field 'a,,b,' ',' -1)", "''"},
        {"(field 'ab' ',' 0)", "'ab'"},
        {"(field 'ab' '' 0)", UNDEFINED},
        {"(before 'ab' ',')", UNDEFINED},
        {"(after 'a::b::c' '::')", "'b::c'"},
        {"(before-last 'a::b::c' '::')", "'a::b'"},
        {"(between ') (a) (b)' '(' ')')", "'a'"},
        {"(between ')(' '(' ')')", UNDEFINED},
        {"(left 'ab' 5)", "'ab'"},
        {"(right 'a😀' 1)", "'😀'"},
        {"(drop-right 'abc' -1)", UNDEFINED},
        {"(initial '')", UNDEFINED},
        {"(drop-prefix 'www.a' 'www.')", "'a'"},
        {"(drop-suffix 'a.c' '.h')", "'a.c'"},
        {"(trim '\\u{a0} a b\\u{d}\\u{a}')", "'a b'"},
        {"(words ' a  b ')", "['a', 'b']"},
        {"(occurrences 'aaa' 'aa')", "1"},
    };
    check_all(cases, SUNDER_LENGTH(cases));
}

TEST(edits_know_unicode)
{
    static const char *const cases[][2] = {
        {"(lower 'ÉΩЖ1')", "'éωж1'"},
        {"(upper 'straße é')", "'STRAßE É'"},
        {"(title 'éMILE o-ZOLA 2ND')", "'Émile O-Zola 2nd'"},
        {"(capitalize 'éMILE ZOLA')", "'Émile zola'"},
        {"(unaccent 'Łódź Việt e\\u{301} ß 한 が')", "'Lodz Viet e ß 한 が'"},
        {"(squeeze ' a \\u{9} b ')", "'a b'"},
        {"(replace 'a' '' 'b')", UNDEFINED},
        {"(keep-digits 'aB 1-2')", "'12'"},
        {"(keep-letters 'aB 1-2')", "'aB'"},
        {"(keep-capitals 'aB 1-2')", "'B'"},
        {"(drop-digits 'aB 1-2')", "'aB -'"},
        {"(drop-letters 'aB 1-2')", "' 1-2'"},
        {"(drop-symbols 'aB 1-2')", "'aB 12'"},
        {"(initials 'ada king-noel' '.')", "'a.k.n'"},
        {"(join-tokens '(a) b, 1!' '--')", "'a--b--1'"},
        {"(join-humps 'getHTTPCode2 ok' '_')", "'get_HTTP_Code2_ok'"},
        {"(zero-pad '7' 3)", "'007'"},
        {"(pad-left 'abc' 2 '.')", "'abc'"},
        {"(pad-right 'a' 3 '.')", "'a..'"},
        {"(pad-right 'a' 3 '..')", UNDEFINED},
        {"(zero-pad 'a' 9223372036854775807)", UNDEFINED},
    };
    check_all(cases, SUNDER_LENGTH(cases));
}

TEST(numbers_are_exact)
{
    static const char *const cases[][2] = {
        {"(parse '+007')", "7"},
        {"(print (parse '-9223372036854775808'))", "'-9223372036854775808'"},
        {"(parse '9223372036854775808')", UNDEFINED},
        {"(parse '-')", UNDEFINED},
        {"(parse '1.5')", UNDEFINED},
        {"(thousands -123456 ',')", "'-123,456'"},
        {"(thousands 1000000 ', ')", "'1, 000, 000'"},
        {"(month-name 12)", "'December'"},
        {"(month-name 0)", UNDEFINED},
        {"(month-number 'SEPT')", "9"},
        {"(month-number 'Ma')", UNDEFINED},
        {"(month-number 'Mayor')", UNDEFINED},
    };
    check_all(cases, SUNDER_LENGTH(cases));
}

static sunder_value random_text(sunder_random *random, sunder_arena *arena, const wchar_t *alphabet,
                                size_t shortest, size_t longest)
{
    sunder_value value;
    const size_t length = shortest + sunder_random_below(random, longest - shortest + 1);
    wchar_t *characters = sunder_string_new(arena, length, &value.string);
    for (size_t i = 0; i < length; i++)
        characters[i] = alphabet[sunder_random_below(random, wcslen(alphabet))];
    return value;
}

TEST(primitives_agree_with_plainer_ones)
{
    static const char *const laws[][2] = {
        {"(join (split var0 var1) var1)", "var0"},
        {"(field var0 var1 var2)", "(index var2 (split var0 var1))"},
        {"(word var0 var2)", "(index var2 (words var0))"},
        {"(replace var0 var1 \"xy\")", "(str.replace_all var0 var1 \"xy\")"},
        {"(remove var0 var1)", "(str.replace_all var0 var1 \"\")"},
        {"(squeeze var0)", "(join (words var0) \" \")"},
        {"(str.++ (left var0 (abs var2)) (drop-left var0 (abs var2)))", "var0"},
        {"(str.++ (drop-right var0 (abs var2)) (right var0 (abs var2)))", "var0"},
        {"(after-last var0 var1)", "(str.rev (before (str.rev var0) (str.rev var1)))"},
        {"(before-last var0 var1)", "(str.rev (after (str.rev var0) (str.rev var1)))"},
        {"(str.len (before (str.++ var0 var1) var1))", "(str.indexof (str.++ var0 var1) var1 0)"},
    };
    sunder_random random = {1};
    sunder_arena arena = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const sunder_value inputs[] = {random_text(&random, &arena, L"aé ", 0, 9),
                                       random_text(&random, &arena, L"aé ", 1, 2),
                                       {(int64_t)sunder_random_below(&random, 9) - 4}};
        for (size_t i = 0; i < SUNDER_LENGTH(laws); i++)
            assert_string_equal(outcome(&arena, laws[i][0], inputs),
                                outcome(&arena, laws[i][1], inputs));
        sunder_arena_reset(&arena);
    }
    sunder_arena_release(&arena);
}

/* A value that meets the want, or else any value. */
static sunder_value random_argument(sunder_random *random, sunder_arena *arena,
                                    const sunder_type *type, const sunder_want *want)
{
    if (type->kind == SUNDER_TYPE_INT)
        return (sunder_value){.bits = want->base + sunder_random_below(random, want->span + 1)};
    if (want->kind != SUNDER_WANT_STRING && want->kind != SUNDER_WANT_PREFIX)
        return random_text(random, arena, L"a,1", 0, 2);
    sunder_string text = want->text;
    if (want->kind == SUNDER_WANT_PREFIX)
        text.length = sunder_random_below(random, text.length + 1);
    return (sunder_value){.string = sunder_arena_copy(arena, &text, sizeof text)};
}

/* Returns whether the way gave arguments. */
static bool check_way(const sunder_way *way, sunder_random *random, sunder_arena *arena)
{
    static const wchar_t *const alphabets[] = {L"aAßİıǅ 1", L"001,-", L"May"};
    const wchar_t *alphabet = alphabets[sunder_random_below(random, SUNDER_LENGTH(alphabets))];
    const sunder_want want =
        sunder_want_text(sunder_random_below(random, 2) ? SUNDER_WANT_STRING : SUNDER_WANT_PREFIX,
                         *random_text(random, arena, alphabet, 0, 6).string);
    const sunder_primitive *primitive = sunder_primitive_find(way->operation);
    sunder_error error;
    const sunder_type *type = sunder_type_parse(arena, primitive->type, &error);
    sunder_value known[SUNDER_MAX_ARITY];
    sunder_value arguments[SUNDER_MAX_ARITY];
    sunder_inversion in = {&want, &sunder_string_type, known, 0, way, primitive, arena};
    for (sunder_want next; in.step < primitive->arity; in.step++) {
        const sunder_type *parameter = sunder_type_parameter(type, way->order[in.step]);
        if (!way->invert(&in, &next))
            return false;
        arguments[way->order[in.step]] = known[in.step] =
            random_argument(random, arena, parameter, &next);
        if (!sunder_want_accepts(&next, parameter, known[in.step]))
            return false;
    }
    sunder_machine machine = {.arena = arena, .steps = 100000};
    sunder_value result;
    assert_true(sunder_apply(primitive, &machine, arguments, &result));
    assert_true(sunder_want_accepts(&want, &sunder_string_type, result));
    return true;
}

TEST(what_an_inverse_asks_for_gives_what_is_wanted)
{
    sunder_random random = {2};
    sunder_arena arena = {0};
    for (const sunder_way *way = sunder_edit_ways; way->operation; way++) {
        int inverted = 0;
        for (int round = 0; round < ROUNDS; round++) {
            inverted += check_way(way, &random, &arena);
            sunder_arena_reset(&arena);
        }
        assert_true(inverted > 0);
    }
    sunder_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picks_count_from_either_end_and_miss_what_is_missing),
        cmocka_unit_test(edits_know_unicode),
        cmocka_unit_test(numbers_are_exact),
        cmocka_unit_test(primitives_agree_with_plainer_ones),
        cmocka_unit_test(what_an_inverse_asks_for_gives_what_is_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
