/* Every SMT-LIB operator against cvc5, which simplifies one claim about each of our results. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "lang/interpret.h"
#include "lang/smt.h"
#include "testing.h"

enum {
    TRIALS = 600,
    MAX_LENGTH = 7,
};

/* A letter for each argument: Bool, Int, String, a bit-Vector of the trial's width, or one of a
 * small Width of its own. `+` adds more like the last. */
typedef struct family {
    const char *arguments;
    const char *names;
    uint32_t index_count;
} family;

static const family families[] = {
    {"B", "not", 0},
    {"BB", "and or xor => = distinct", 0},
    {"BB+", "and or xor => = distinct", 0},
    {"BBB", "ite", 0},
    {"BII", "ite", 0},
    {"BSS", "ite", 0},
    {"BVV", "ite", 0},
    {"I", "- abs str.from_int str.from_code", 0},
    {"I", "divisible int2bv", 1},
    {"II", "+ - * div mod < <= > >= = distinct", 0},
    {"II+", "+ - * div < <= > >= = distinct", 0},
    {"S", "str.len str.is_digit str.to_int str.to_code str.rev str.to_lower str.to_upper", 0},
    {"SS", "str.++ str.prefixof str.suffixof str.contains str.< str.<= = distinct", 0},
    {"SS+", "str.++ = distinct", 0},
    {"SI", "str.at", 0},
    {"SII", "str.substr", 0},
    {"SSI", "str.indexof", 0},
    {"SSS", "str.replace str.replace_all", 0},
    {"V", "bvnot bvneg bvredor bvredand bv2nat", 0},
    {"V", "zero_extend sign_extend repeat rotate_left rotate_right", 1},
    {"V", "extract", 2},
    {"VV", "bvand bvor bvxor bvnand bvnor bvxnor bvcomp bvshl bvlshr bvashr = distinct", 0},
    {"VV", "bvadd bvsub bvmul bvudiv bvurem bvsdiv bvsrem bvsmod", 0},
    {"VV", "bvult bvule bvugt bvuge bvslt bvsle bvsgt bvsge", 0},
    {"VV+", "bvand bvor bvxor bvadd bvmul = distinct", 0},
    {"VW", "concat", 0},
    {"WV", "concat", 0},
    {"WW+", "concat", 0},
};

typedef struct trial {
    sunder_arena arena;
    sunder_random random;
    const sunder_primitive *primitive;
    const sunder_type *types[SUNDER_MAX_ARITY];
    const sunder_type *result_type;
    sunder_value values[SUNDER_MAX_ARITY];
    uint32_t count;
} trial;

#define BELOW(bound) sunder_random_below(&t->random, bound)
#define PICK(array) ((array)[BELOW(SUNDER_LENGTH(array))])

/* Folds get small ones: for them alone, a result that fits may be undefined. */
static int64_t random_integer(trial *t, bool small)
{
    static const int64_t edges[] = {0, 0, 10, 0xd800, 0x2ffff, INT32_MAX, 3037000500, INT64_MAX};
    if (small || BELOW(2))
        return (int64_t)BELOW(9) - 2;
    const uint64_t near = BELOW(4) ? (uint64_t)PICK(edges) + BELOW(3) - 1
                                   : sunder_random_word(&t->random) >> BELOW(64);
    return (int64_t)(BELOW(3) ? near : -near);
}

static uint64_t random_bits(trial *t, uint32_t width)
{
    const uint64_t word = sunder_random_word(&t->random);
    const uint64_t sign = UINT64_C(1) << (width - 1);
    const uint64_t edges[] = {0, sign, width, BELOW(width), word, word >> BELOW(64), -BELOW(9)};
    const uint64_t edge = PICK(edges);
    return (edge + BELOW(3) - 1) & sunder_width_mask(width);
}

/* Often a part of an earlier argument, so that searches find something. */
static const sunder_string *random_string(trial *t, const sunder_string *earlier)
{
    static const wchar_t *const alphabets[] = {
        L"a", L"ab", L"0189", L"/09:-٣", L"@AZ[`az{Ää", L"\"\\u \n", L"aé語\U0001f600\U0002ffff"};
    static const char *const numerals[] = {"9223372036854775807", "9223372036854775808",
                                           "0000000000000000000007", "99999999999999999999x"};
    if (earlier && BELOW(2)) {
        const size_t start = BELOW(2) ? 0 : BELOW(earlier->length + 1);
        const sunder_string part =
            sunder_string_part(*earlier, start, BELOW(earlier->length - start + 1));
        return sunder_arena_copy(&t->arena, &part, sizeof part);
    }
    if (BELOW(8) == 0) {
        const char *numeral = PICK(numerals);
        return sunder_string_decode(&t->arena, numeral, strlen(numeral));
    }
    const wchar_t *alphabet = PICK(alphabets);
    const sunder_string *string = NULL;
    wchar_t *characters =
        sunder_string_new(&t->arena, BELOW(4) ? BELOW(MAX_LENGTH + 1) : 1, &string);
    for (size_t i = 0; i < string->length; i++)
        characters[i] = alphabet[BELOW(wcslen(alphabet) + 1)]; /* NUL is a character too */
    return string;
}

static void add_argument(trial *t, char letter, uint32_t width, bool small)
{
    const uint32_t i = t->count++;
    if (letter == 'B') {
        t->types[i] = &sunder_bool_type;
        t->values[i].integer = (int64_t)BELOW(2);
    } else if (letter == 'I') {
        t->types[i] = &sunder_int_type;
        t->values[i].integer = random_integer(t, small);
    } else if (letter == 'S') {
        const bool follows = i > 0 && t->types[0] == &sunder_string_type;
        t->types[i] = &sunder_string_type;
        t->values[i].string = random_string(t, follows ? t->values[0].string : NULL);
    } else {
        t->types[i] = sunder_bitvector_type(&t->arena, letter == 'V' ? width : 1 + BELOW(8));
        t->values[i].bits = random_bits(t, t->types[i]->width);
    }
    if (i > 0 && sunder_type_equal(t->types[i - 1], t->types[i]) && BELOW(8) == 0)
        t->values[i] = t->values[i - 1];
}

/* False if the indices are out of range, or the result is too wide. */
static bool draw(trial *t, const family *kind, const char *name)
{
    static const uint32_t widths[] = {1, 2, 8, 32, 63, 64, 64};
    const uint32_t width = BELOW(2) ? PICK(widths) : 1 + BELOW(64);
    const char *more = strchr(kind->arguments, '+');
    t->count = 0;
    for (const char *letter = kind->arguments; *letter && letter != more; letter++)
        add_argument(t, *letter, width, more);
    for (uint64_t left = more ? 1 + BELOW(BELOW(2) ? 1 : SUNDER_MAX_ARITY - 2) : 0; left; left--)
        add_argument(t, more[-1], width, true);
    const uint32_t bounds[] = {4, width + 1, 65, 1000};
    const uint32_t indices[] = {BELOW(PICK(bounds)), BELOW(width)};
    sunder_error error;
    t->primitive = sunder_smt_operator(&t->arena, name, indices, kind->index_count, t->types,
                                       t->count, &t->result_type, &error);
    if (!t->primitive && !strstr(error.message, "out of range") && !strstr(error.message, "bits"))
        fail_msg("%s", error.message);
    return t->primitive;
}

static void print_value(sunder_buffer *out, const sunder_type *type, sunder_value value)
{
    sunder_buffer_text(out, " ");
    if (type->kind == SUNDER_TYPE_STRING)
        sunder_string_print(out, *value.string, true);
    else if (type->kind == SUNDER_TYPE_BITVECTOR)
        sunder_bitvector_print(out, type->width, value.bits);
    else if (value.integer < 0)
        sunder_buffer_format(out, "(- %" PRIu64 ")", -value.bits);
    else
        sunder_value_print(out, type, value);
}

static bool divides_by_zero(const trial *t)
{
    const char *name = t->primitive->name;
    for (uint32_t i = 1; i < t->count; i++)
        if ((strcmp(name, "div") == 0 || strcmp(name, "mod") == 0) && t->values[i].integer == 0)
            return true;
    return false;
}

/* The result overwrites the first argument, as it may. */
static bool run(trial *t, bool swapped, sunder_value *result)
{
    sunder_value arguments[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; i < t->count; i++)
        arguments[i] = t->values[swapped ? 1 - i : i];
    sunder_machine machine = {.arena = &t->arena, .steps = SUNDER_STEP_LIMIT};
    const bool defined = sunder_apply(t->primitive, &machine, arguments, &arguments[0]);
    *result = arguments[0];
    return defined;
}

/* That the operator gives our result; or if we have none, one that does not fit in 64 bits. */
static void claim(FILE *script, trial *t)
{
    sunder_value result;
    sunder_value mirrored;
    const bool defined = run(t, false, &result);
    if (t->primitive->commutative) {
        assert_int_equal(run(t, true, &mirrored), defined);
        assert_true(!defined || sunder_value_equal(t->result_type, result, mirrored));
    }
    if (divides_by_zero(t)) {
        assert_false(defined);
        return;
    }
    if (defined && t->result_type->kind == SUNDER_TYPE_BITVECTOR)
        assert_true(result.bits <= sunder_width_mask(t->result_type->width));
    if (strncmp(t->primitive->name, "bvred", 5) == 0) /* cvc5 has a bit where SyGuS v1 has a Bool */
        t->result_type = sunder_bitvector_type(&t->arena, 1);
    sunder_buffer text = {0};
    sunder_buffer_format(&text, "%s (%s", defined ? "(=" : "(too-large", t->primitive->name);
    for (uint32_t i = 0; i < t->count; i++)
        print_value(&text, t->types[i], t->values[i]);
    sunder_buffer_text(&text, ")");
    if (defined)
        print_value(&text, t->result_type, result);
    fprintf(script, "(simplify %s))\n", text.items);
    free(text.items);
}

static void write_claims(FILE *script)
{
    trial t = {.random = sunder_random_stream(1, 0)};
    fputs("(set-logic ALL) (define-fun too-large ((x Int)) Bool "
          "(or (< x (- 9223372036854775808)) (> x 9223372036854775807)))\n",
          script);
    for (const family *kind = families; kind < families + SUNDER_LENGTH(families); kind++) {
        char *names = sunder_arena_string(&t.arena, kind->names, strlen(kind->names));
        for (const char *name; (name = strsep(&names, " "));)
            for (int done = 0, tries = 0; done < TRIALS; tries++) {
                assert_true(tries < 100 * TRIALS);
                if (draw(&t, kind, name)) {
                    claim(script, &t);
                    done++;
                }
            }
    }
    sunder_arena_release(&t.arena);
}

TEST(cvc5_agrees_with_every_operator)
{
    FILE *script = tmpfile();
    assert_non_null(script);
    write_claims(script);
    assert_int_equal(fflush(script), 0);
    char command[64];
    char claimed[4096];
    char answer[4096];
    snprintf(command, sizeof command, "cvc5 --lang=smt2 --strings-exp /dev/fd/%d", fileno(script));
    FILE *answers = popen(command, "r");
    assert_non_null(answers);
    assert_int_equal(fseek(script, 0, SEEK_SET), 0);
    assert_non_null(fgets(claimed, sizeof claimed, script)); /* the preamble */
    while (fgets(claimed, sizeof claimed, script)) {
        if (!fgets(answer, sizeof answer, answers))
            fail_msg("cvc5 is missing, or stopped at %s", claimed);
        if (strcmp(answer, "true\n") != 0)
            fail_msg("%sgives %s", claimed, answer);
    }
    assert_int_equal(pclose(answers), 0);
    fclose(script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cvc5_agrees_with_every_operator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
