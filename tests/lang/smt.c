/* What cvc5 cannot check of the SMT-LIB operators: names, refusals, sharing and steps. */
#include <stdlib.h>
#include <string.h>

#include "lang/dsl.h"
#include "lang/expression.h"
#include "lang/interpret.h"
#include "lang/smt.h"
#include "testing.h"

static sunder_arena arena;

/* Reads an operator applied to literals. */
static const sunder_term *read_call(const char *text, const sunder_type **type, sunder_error *error)
{
    sunder_expression all;
    assert_true(sunder_expression_read(&arena, text, &all, error));
    const sunder_expression *call = all.items;
    const sunder_expression *head = call->items;
    const sunder_term **children = SUNDER_ARENA_NEW(&arena, const sunder_term *, call->count);
    const sunder_type *types[SUNDER_MAX_ARITY + 1];
    for (size_t i = 1; i < call->count; i++) {
        children[i] = sunder_term_named(&arena, call->items[i].atom);
        types[i - 1] = children[i]->literal.type;
    }
    uint32_t indices[2];
    uint32_t index_count = 0;
    for (size_t i = 2; !head->atom && i < head->count; i++)
        indices[index_count++] = (uint32_t)strtoul(head->items[i].atom, NULL, 10);
    const uint32_t count = (uint32_t)call->count - 1;
    const sunder_primitive *primitive =
        sunder_smt_operator(&arena, head->atom ? head->atom : head->items[1].atom, indices,
                            index_count, types, count, type, error);
    if (!primitive)
        return NULL;
    assert_int_equal(primitive->arity, count);
    const sunder_term function = {.kind = SUNDER_TERM_PRIMITIVE, .primitive = primitive};
    children[0] = sunder_arena_copy(&arena, &function, sizeof function);
    const sunder_term term = {.kind = SUNDER_TERM_APPLY, .count = count + 1, .children = children};
    return sunder_arena_copy(&arena, &term, sizeof term);
}

/* After a trip between ranks, the call prints as it was written and gives `expected`. */
static void check(const char *text, const char *expected)
{
    sunder_error error;
    const sunder_type *type = NULL;
    const sunder_term *term = read_call(text, &type, &error);
    if (!term)
        fail_msg("%s: %s", text, error.message);
    sunder_buffer packed = {0};
    sunder_buffer printed = {0};
    sunder_buffer given = {0};
    sunder_term_pack(&packed, term);
    term = sunder_term_unpack(&(sunder_cursor){packed.items, packed.items + packed.count}, &arena);
    sunder_term_print(&printed, term);
    assert_string_equal(printed.items, text);
    sunder_value result;
    assert_true(sunder_evaluate(&(sunder_machine){&arena, .steps = 1000}, term, NULL, &result));
    sunder_value_print(&given, type, result);
    assert_string_equal(given.items, expected);
    free(packed.items);
    free(printed.items);
    free(given.items);
}

static void check_refused(const char *text, const char *message)
{
    sunder_error error;
    const sunder_type *type = NULL;
    assert_null(read_call(text, &type, &error));
    assert_string_equal(error.message, message);
}

TEST(indexed_and_folded_operators_keep_their_spelling)
{
    check("((_ extract 7 4) #xa5)", "\"#xa\"");
    check("((_ rotate_left 260) #b10011)", "\"#b10011\"");
    check("((_ divisible 300) 600)", "true");
    check("(concat #b1 #x0 #b101)", "\"#x85\"");
    check("(- 10 3 2)", "5");
    check("(and false)", "false");
    check("(or true)", "true");
    check("(str.< \"a\" \"ab\" \"b\")", "true");
    check("(str.<= \"a\" \"b\" \"ab\")", "false");
}

TEST(other_spellings_mean_the_same)
{
    check("(int.to.str 42)", "\"42\"");
    check("(str.to.int \"007\")", "7");
    check("(str.replaceall \"aba\" \"a\" \"cc\")", "\"ccbcc\"");
    check("(str.code \"A\")", "65");
    check("(str.tolower \"aB\")", "\"ab\"");
    check("(str.toupper \"aB\")", "\"AB\"");
    check("(ubv_to_int #xff)", "255");
    check("((_ int_to_bv 4) -1)", "\"#xf\"");
    check("((_ nat2bv 4) 18)", "\"#x2\"");
    check("(iff false false)", "true");
    check("(xnor true false)", "false");
    check("(nand true true)", "false");
    check("(nand true false)", "true");
    check("(nor true false)", "false");
    check("(nor false false)", "true");
}

TEST(refusals_name_the_operator_and_the_cause)
{
    check_refused("(frob 1)", "unknown operator 'frob'");
    check_refused("(SORT 1)", "unknown operator 'SORT'");
    check_refused("(str.in.re 1)",
                  "'str.in.re' is an operator on regular expressions, which are not supported");
    check_refused("(/ 1 2)", "'/' is an operator on reals, which are not supported");
    check_refused("(= 1 true)", "'=' does not take arguments of sorts (Int Bool)");
    check_refused("(iff 1 1)", "'iff' does not take arguments of sorts (Int Int)");
    check_refused("(ite true 1 \"\")", "'ite' does not take arguments of sorts (Bool Int String)");
    check_refused("(bvnot 1)", "'bvnot' does not take arguments of sorts (Int)");
    check_refused("(bvand #x1 #b1)",
                  "'bvand' does not take arguments of sorts ((_ BitVec 4) (_ BitVec 1))");
    check_refused("(mod 1 2 3)", "'mod' does not take arguments of sorts (Int Int Int)");
    check_refused("(and)", "'and' does not take arguments of sorts ()");
    check_refused("(+ 1 2 3 4 5 6 7 8 9)", "'+' has 9 arguments; at most 8 are supported");
    check_refused("(extract #x1)", "'extract' takes 2 indices, not 0");
    check_refused("((_ extract 4 0) #x1)",
                  "'(_ extract 4 0)' has an index out of range for arguments of sorts "
                  "((_ BitVec 4))");
    check_refused("((_ divisible 0) 1)",
                  "'(_ divisible 0)' has an index out of range for arguments of sorts (Int)");
    check_refused("((_ repeat 1073741825) #x1)",
                  "'(_ repeat 1073741825)' makes a bit-vector of 4294967300 bits; at most 64 are "
                  "supported");
    check_refused("(concat #x0123456789abcdef #b1 #b1)",
                  "'concat' makes a bit-vector of 65 bits; at most 64 are supported");
}

TEST(programs_and_dsls_can_name_all_but_bitvector_operations)
{
    sunder_error error;
    assert_non_null(sunder_term_parse(&arena, "(str.at var0 (abs (div 7 2)))", &error));
    assert_null(sunder_term_parse(&arena, "(bvadd #x1 #x1)", &error));
    assert_non_null(strstr(error.message, "'bvadd' works on bit-vectors"));
    assert_null(sunder_dsl_parse("bits", "(primitives str.++ concat)", &error));
    assert_non_null(strstr(error.message, "'concat' works on bit-vectors"));
}

/* The steps that a program takes on a string of so many letters. */
static int64_t steps(const char *program, size_t length)
{
    sunder_value input;
    sunder_value result;
    wmemset(sunder_string_new(&arena, length, &input.string), 'a', length);
    sunder_error error;
    sunder_machine machine = {&arena, .steps = SUNDER_STEP_LIMIT};
    const sunder_term *term = sunder_term_parse(&arena, program, &error);
    return sunder_evaluate(&machine, term, &input, &result) ? SUNDER_STEP_LIMIT - machine.steps
                                                            : INT64_MAX;
}

TEST(steps_follow_the_work)
{
    static const char *const shared[] = {"(str.substr var0 1 900)", "(str.++ var0 \"\")",
                                         "(str.at var0 5)", "(str.len var0)"};
    static const char *const linear[] = {
        "(str.++ var0 \"b\")",
        "(str.indexof var0 \"b\" 0)",
        "(str.replace var0 \"a\" \"b\")",
        "(str.replace_all var0 \"a\" \"b\")",
        "(str.< var0 var0)",
        "(str.suffixof var0 var0)",
        "(str.rev var0)",
        "(str.to_upper var0)",
    };
    for (size_t i = 0; i < SUNDER_LENGTH(shared); i++)
        assert_in_range(steps(shared[i], 1000), 1, 3);
    for (size_t i = 0; i < SUNDER_LENGTH(linear); i++)
        assert_in_range(steps(linear[i], 1000), 1000, 2010);
}

TEST(quadratic_work_runs_out_of_steps)
{
    assert_int_equal(steps("(str.replace_all var0 \"a\" var0)", 200000), INT64_MAX);
    assert_int_equal(steps("(str.contains var0 (str.++ (str.substr var0 0 99999) \"b\"))", 200000),
                     INT64_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indexed_and_folded_operators_keep_their_spelling),
        cmocka_unit_test(other_spellings_mean_the_same),
        cmocka_unit_test(refusals_name_the_operator_and_the_cause),
        cmocka_unit_test(programs_and_dsls_can_name_all_but_bitvector_operations),
        cmocka_unit_test(steps_follow_the_work),
        cmocka_unit_test(quadratic_work_runs_out_of_steps),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    sunder_arena_release(&arena);
    return failed;
}
