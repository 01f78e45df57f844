/* The recipe that a plan gives a rule, in every build and tier, against the interpreter. */
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "lang/smt.h"
#include "search/lanes/plan.h"
#include "testing.h"

/* A grammar with one rule, whose arguments the test supplies. */
typedef struct bench {
    sunder_arena arena;
    sunder_random random;
    sunder_term head;
    sunder_rule rules[2];
    sunder_nonterminal nonterminals[1 + SUNDER_MAX_ARITY];
    sunder_grammar grammar;
} bench;

static void set_up(bench *self, const sunder_primitive *primitive)
{
    static const uint32_t arguments[] = {1, 2, 3, 4, 5, 6, 7, 8};
    sunder_error error;
    const sunder_type *type = sunder_type_parse(&self->arena, primitive->type, &error);
    self->head = (sunder_term){.kind = SUNDER_TERM_PRIMITIVE, .primitive = primitive};
    self->rules[0] = (sunder_rule){&self->head, arguments, primitive->arity, 0};
    self->nonterminals[0].type = sunder_type_result(type);
    for (uint32_t i = 0; i < primitive->arity; i++)
        self->nonterminals[1 + i].type = sunder_type_parameter(type, i);
    self->grammar = (sunder_grammar){.nonterminals = self->nonterminals,
                                     .nonterminal_count = 1 + primitive->arity,
                                     .rules = self->rules,
                                     .rule_count = 1};
}

static int64_t wrapped(uint64_t value, uint32_t bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

/* Next to 0, to the sign bit, to the width or to the root of the range; or anything. */
static uint64_t edgy(sunder_random *random, uint32_t bits)
{
    const uint64_t edges[] = {
        0, 0, UINT64_C(1) << (bits - 1), bits, UINT64_C(1) << bits / 2, sunder_random_word(random)};
    const uint64_t near = edges[sunder_random_below(random, SUNDER_LENGTH(edges))] +
                          sunder_random_below(random, 5) - 2;
    return sunder_random_below(random, 3) ? near : -near;
}

static sunder_value draw_string(bench *self)
{
    static const wchar_t alphabet[] = L"11a\0\U0001f600";
    const uint64_t longest[] = {2, 2, 4, 9, 40};
    const uint64_t length =
        sunder_random_below(&self->random, longest[sunder_random_below(&self->random, 5)] + 1);
    sunder_value value;
    wchar_t *characters = sunder_string_new(&self->arena, length, &value.string);
    for (size_t i = 0; i < length; i++)
        characters[i] = alphabet[sunder_random_below(&self->random, SUNDER_LENGTH(alphabet) - 1)];
    return value;
}

static sunder_value draw(bench *self, const sunder_type *type, uint32_t bits)
{
    switch (type->kind) {
    case SUNDER_TYPE_STRING:
        return draw_string(self);
    case SUNDER_TYPE_BOOL:
        return (sunder_value){.bits = sunder_random_below(&self->random, 2)};
    case SUNDER_TYPE_BITVECTOR:
        return (sunder_value){.bits = edgy(&self->random, type->width) &
                                      sunder_width_mask(type->width)};
    default:
        return (sunder_value){.integer = wrapped(edgy(&self->random, bits), bits)};
    }
}

static void *column_of(bench *self, const sunder_tier *tier, const sunder_type *type,
                       const sunder_value *values)
{
    void *column = memset(sunder_tier_room(tier, 1, &self->arena), 0, tier->row_size);
    void *one = sunder_tier_room(tier, 1, &self->arena);
    for (uint32_t lane = 0; lane < SUNDER_LANES; lane++) {
        const sunder_operands leaf = {.type = type, .leaf = values[lane]};
        assert_int_equal(tier->leaf(one, &leaf).overflow, 0);
        tier->gather(column, lane, (sunder_rows){one, 1, tier->bits}, 1);
    }
    return column;
}

/* Whichever lane's result is wanted, a screen lets that lane through. */
static void check_screen(const sunder_tier *tier, sunder_operands in, sunder_rows result)
{
    void *target = sunder_tier_room(tier, 1, in.budget.arena);
    const sunder_rows screened = {sunder_tier_room(tier, 1, in.budget.arena), 1, tier->bits};
    in.wanted = target;
    for (uint32_t lane = 0; lane < SUNDER_LANES; lane++) {
        tier->splat(target, result, lane);
        in.recipe->kernel(screened.start, &in);
        assert_int_equal(tier->match(screened, target, in.type, SUNDER_ALL_LANES),
                         tier->match(result, target, in.type, SUNDER_ALL_LANES));
    }
}

static void check_recipe(bench *self, const sunder_tier *tier, const sunder_recipe *recipe)
{
    const sunder_primitive *primitive = self->head.primitive;
    const sunder_type *type = self->nonterminals[0].type;
    const uint32_t bits = tier->bits ? tier->bits : 64;
    const sunder_machine budget = {.arena = &self->arena, .steps = 100000};
    bool starved = false;
    sunder_operands in = {.type = type,
                          .recipe = recipe,
                          .rule = self->rules,
                          .live = SUNDER_ALL_LANES,
                          .budget = budget,
                          .starved = &starved};
    sunder_value values[SUNDER_MAX_ARITY][SUNDER_LANES];
    for (uint32_t i = 0; i < primitive->arity; i++) {
        for (uint32_t lane = 0; lane < SUNDER_LANES; lane++)
            values[i][lane] = draw(self, self->nonterminals[1 + i].type, bits);
        in.arguments[i] = column_of(self, tier, self->nonterminals[1 + i].type, values[i]);
    }
    const sunder_rows result = {sunder_tier_room(tier, 1, &self->arena), 1, tier->bits};
    const sunder_faults faults = recipe->kernel(result.start, &in);

    for (uint32_t lane = 0; lane < SUNDER_LANES; lane++) {
        sunder_value arguments[SUNDER_MAX_ARITY];
        for (uint32_t i = 0; i < primitive->arity; i++)
            arguments[i] = values[i][lane];
        sunder_machine machine = budget;
        sunder_value expected;
        sunder_value actual;
        if (!sunder_apply(primitive, &machine, arguments, &expected)) {
            assert_true(((faults.undefined | faults.overflow) >> lane) & 1);
            continue;
        }
        const bool fits =
            type->kind != SUNDER_TYPE_INT || wrapped(expected.bits, bits) == expected.integer;
        if (!fits)
            expected.integer = wrapped(expected.bits, bits);
        assert_false((faults.undefined >> lane) & 1);
        assert_int_equal((faults.overflow >> lane) & 1, !fits);
        assert_true(tier->unbox(result, type, 1U << lane, &self->arena, &actual));
        if (!sunder_value_equal(type, actual, expected))
            fail_msg("%s: %s is wrong on %u bits", primitive->name, primitive->type, tier->bits);
    }
    assert_false(starved);
    if (recipe->screen)
        check_screen(tier, in, result);
}

/* Returns whether it has a packed kernel. */
static bool check_primitive(bench *self, const sunder_primitive *primitive, int rounds)
{
    const sunder_kernels builds[] = {SUNDER_KERNELS_AVX512, SUNDER_KERNELS_AVX2,
                                     SUNDER_KERNELS_PORTABLE};
    bool packed = false;
    set_up(self, primitive);
    for (size_t b = 0; b < SUNDER_LENGTH(builds); b++)
        for (int may_pack = 0; may_pack <= 1 && sunder_packed_tiers(builds[b]); may_pack++) {
            const sunder_plan plan =
                sunder_plan_make(&self->grammar, builds[b],
                                 may_pack ? SUNDER_PACK_SAFELY : SUNDER_PACK_NEVER, &self->arena);
            packed |= plan.tiers[0]->bits > 0;
            for (uint32_t t = 0; t < plan.tier_count; t++)
                for (int round = 0; round < rounds; round++)
                    check_recipe(self, plan.tiers[t], &plan.recipes[0][t]);
        }
    return packed;
}

typedef struct signature {
    const sunder_type *types[3];
    uint32_t count;
    uint32_t indices[2];
    uint32_t index_count;
} signature;

static const sunder_primitive *operator_named(bench *self, const char *name, signature use)
{
    sunder_error error;
    const sunder_type *result = NULL;
    const sunder_primitive *primitive = sunder_smt_operator(
        &self->arena, name, use.indices, use.index_count, use.types, use.count, &result, &error);
    if (!primitive)
        fail_msg("%s", error.message);
    return primitive;
}

/* `names` is a list with spaces. */
static void check_operators(const char *names, signature use, int rounds, bool packed)
{
    char name[32];
    for (int read = 0; sscanf(names, "%31s%n", name, &read) == 1; names += read) {
        bench self = {.random = sunder_random_stream(use.types[0]->width, strlen(names))};
        assert_int_equal(check_primitive(&self, operator_named(&self, name, use), rounds), packed);
        sunder_arena_release(&self.arena);
    }
}

static const sunder_type *const integer = &sunder_int_type;
static const sunder_type *const boolean = &sunder_bool_type;
static const sunder_type *const string = &sunder_string_type;

#define ON(...) .types = {__VA_ARGS__}, .count = SUNDER_LENGTH(((const void *[]){__VA_ARGS__}))

TEST(bit_vector_operators_are_right_at_every_width)
{
    for (uint32_t width = 1; width <= 64; width++) {
        const sunder_type *bits = &(sunder_type){.kind = SUNDER_TYPE_BITVECTOR, .width = width};
        const uint32_t room = 64 - width;
        const sunder_type *other =
            &(sunder_type){.kind = SUNDER_TYPE_BITVECTOR, .width = 1 + room * (width % 3) / 3};
        check_operators("bvnot bvneg bvredor bvredand bv2nat", (signature){ON(bits)}, 1, true);
        check_operators("bvand bvor bvxor bvnand bvnor bvxnor bvadd bvsub bvmul bvudiv bvurem "
                        "bvsdiv bvsrem bvsmod bvshl bvlshr bvashr bvcomp bvult bvule bvugt bvuge "
                        "bvslt bvsle bvsgt bvsge = distinct",
                        (signature){ON(bits, bits)}, 1, true);
        check_operators("bvadd = distinct", (signature){ON(bits, bits, bits)}, 1, true);
        check_operators("ite", (signature){ON(boolean, bits, bits)}, 1, true);
        check_operators("int2bv", (signature){ON(integer), {width}, 1}, 1, true);
        if (room > 0)
            check_operators("concat", (signature){ON(bits, other)}, 1, true);
        for (uint32_t part = 0; part <= 2; part++) {
            const uint32_t high = (width - 1) * part / 2;
            check_operators("extract", (signature){ON(bits), {high, high * (width % 3) / 2}, 2}, 1,
                            true);
            check_operators("zero_extend sign_extend rotate_left rotate_right",
                            (signature){ON(bits), {room * part / 2}, 1}, 1, true);
            check_operators("repeat", (signature){ON(bits), {1 + room / width * part / 2}, 1}, 1,
                            true);
        }
    }
}

TEST(integer_and_boolean_operators_are_right_at_the_edges_of_their_lanes)
{
    check_operators("- abs", (signature){ON(integer)}, 10, true);
    check_operators("+ - * div mod < <= > >= = distinct", (signature){ON(integer, integer)}, 40,
                    true);
    check_operators("+ - * div <", (signature){ON(integer, integer, integer)}, 10, true);
    check_operators("not", (signature){ON(boolean)}, 1, true);
    check_operators("and or xor => =", (signature){ON(boolean, boolean)}, 1, true);
    check_operators("and =>", (signature){ON(boolean, boolean, boolean)}, 1, true);
    check_operators("ite", (signature){ON(boolean, integer, integer)}, 1, true);
    const char *const built_in[] = {"min", "max", "gt?", "le?", "mod", "is-mod"};
    for (size_t i = 0; i < SUNDER_LENGTH(built_in); i++) {
        bench self = {.random = sunder_random_stream(2, i)};
        assert_true(check_primitive(&self, sunder_primitive_find(built_in[i]), 10));
        sunder_arena_release(&self.arena);
    }
}

TEST(string_operators_are_right_in_boxed_lanes)
{
    check_operators("str.len str.to_int", (signature){ON(string)}, 10, false);
    check_operators("str.from_int", (signature){ON(integer)}, 10, false);
    check_operators("str.++ str.prefixof str.suffixof str.contains =",
                    (signature){ON(string, string)}, 10, false);
    check_operators("str.at", (signature){ON(string, integer)}, 10, false);
    check_operators("str.substr", (signature){ON(string, integer, integer)}, 30, false);
    check_operators("str.indexof", (signature){ON(string, string, integer)}, 30, false);
    check_operators("str.replace str.++", (signature){ON(string, string, string)}, 30, false);
    check_operators("ite", (signature){ON(boolean, string, string)}, 1, false);
}

static const sunder_primitive *defined_as(bench *self, const char *body)
{
    sunder_error error;
    const sunder_term *term = sunder_term_parse(&self->arena, body, &error);
    if (!term)
        fail_msg("%s", error.message);
    return sunder_primitive_define(&self->arena, body, "int -> int -> int", 2, term);
}

TEST(defined_primitives_run_as_their_bodies_do)
{
    static const struct {
        const char *body;
        bool routine; /* or else it runs lane by lane */
    } cases[] = {
        {"var1", true},
        {"100000", true},
        {"(if (eq? var0 1) var1 (max var0 -70000))", true},
        {"(min (* var0 var1) 3)", true},
        {"(let ((a (+ var0 1)) (b var1)) (let ((c (- a b))) (max c a)))", true},
        {"(let ((a (min var0 1))) (let ((b (* a var1))) a))", true},
        {"(if (eq? var1 0) 0 (div var0 var1))", false},
        {"(length (cons var0 empty))", false},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(cases); i++) {
        bench self = {.random = sunder_random_stream(3, i)};
        assert_true(check_primitive(&self, defined_as(&self, cases[i].body), 10));
        const sunder_plan plan =
            sunder_plan_make(&self.grammar, SUNDER_KERNELS_AUTO, SUNDER_PACK_SAFELY, &self.arena);
        assert_int_equal(plan.recipes[0][0].routine != NULL, cases[i].routine);
        sunder_arena_release(&self.arena);
    }
}

static sunder_plan plan_with_a_guard(bench *self, const char *name)
{
    const sunder_term guard = {.kind = SUNDER_TERM_PRIMITIVE,
                               .primitive = sunder_primitive_find("if")};
    set_up(self, sunder_primitive_find(name));
    self->rules[self->grammar.rule_count++] = (sunder_rule){&guard, self->rules[0].arguments, 3, 0};
    return sunder_plan_make(&self->grammar, SUNDER_KERNELS_AUTO, SUNDER_PACK_SAFELY, &self->arena);
}

TEST(a_guard_keeps_lanes_boxed_only_if_it_can_hide_something)
{
    bench self = {0};
    const sunder_plan partial = plan_with_a_guard(&self, "div");
    assert_true(partial.guarded && partial.tiers[0]->bits == 0);
    assert_non_null(partial.recipes[0]->on_numbers);
    const sunder_plan total = plan_with_a_guard(&self, "max");
    assert_true(!total.guarded && total.tiers[0]->bits == 16);
    sunder_arena_release(&self.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bit_vector_operators_are_right_at_every_width),
        cmocka_unit_test(integer_and_boolean_operators_are_right_at_the_edges_of_their_lanes),
        cmocka_unit_test(string_operators_are_right_in_boxed_lanes),
        cmocka_unit_test(defined_primitives_run_as_their_bodies_do),
        cmocka_unit_test(a_guard_keeps_lanes_boxed_only_if_it_can_hide_something),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
