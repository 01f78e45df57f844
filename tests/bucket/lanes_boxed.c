/* Every build of the boxed tier: undefined lanes, hashes, and what is kept. */
#include <stdlib.h>

#include "base/random.h"
#include "base/table.h"
#include "search/lanes/tiers.h"
#include "testing.h"

enum {
    COLUMNS = 2,
    LONGEST = 50,
};

typedef void boxed_check(const sunder_tier *const *tiers, sunder_random *random,
                         sunder_arena *arena);

static void for_each_build(boxed_check *check)
{
    const sunder_kernels builds[] = {SUNDER_KERNELS_AVX512, SUNDER_KERNELS_AVX2,
                                     SUNDER_KERNELS_PORTABLE};
    for (size_t i = 0; i < SUNDER_LENGTH(builds); i++) {
        sunder_random random = sunder_random_stream(4, i);
        sunder_arena arena = {0};
        if (sunder_packed_tiers(builds[i]))
            check(sunder_packed_tiers(builds[i]), &random, &arena);
        sunder_arena_release(&arena);
    }
}

static void *leaf_of(const sunder_tier *boxed, sunder_value value, sunder_arena *arena)
{
    void *column = sunder_tier_room(boxed, 1, arena);
    boxed->leaf(column, &(sunder_operands){.leaf = value});
    return column;
}

/* Applies a primitive in the `live` lanes, which leaves the others undefined. */
static sunder_mask apply(const sunder_tier *const *tiers, const char *name, sunder_operands in,
                         void *result)
{
    const sunder_term head = {.kind = SUNDER_TERM_PRIMITIVE,
                              .primitive = sunder_primitive_find(name)};
    const sunder_rule rule = {.head = &head, .arity = head.primitive->arity};
    const sunder_recipe recipe = {
        .on_numbers = sunder_tier_find(tiers[SUNDER_PACKED_TIERS - 1], head.primitive)->kernel};
    in.rule = &rule;
    in.recipe = &recipe;
    return ~tiers[SUNDER_PACKED_TIERS]->any_primitive(result, &in).undefined;
}

/* A column that is `value` in the `defined` lanes. */
static void *partly(const sunder_tier *const *tiers, int64_t value, sunder_mask defined,
                    sunder_arena *arena)
{
    const sunder_tier *boxed = tiers[SUNDER_PACKED_TIERS];
    const void *whole = leaf_of(boxed, (sunder_value){value}, arena);
    void *column = sunder_tier_room(boxed, 1, arena);
    apply(tiers, "max", (sunder_operands){.arguments = {whole, whole}, .live = defined}, column);
    return column;
}

static void check_guards(const sunder_tier *const *tiers, sunder_random *random,
                         sunder_arena *arena)
{
    void *result = sunder_tier_room(tiers[SUNDER_PACKED_TIERS], 1, arena);
    for (int round = 0; round < 20; round++) {
        sunder_operands in = {.live = SUNDER_ALL_LANES};
        sunder_mask defined[3];
        for (int i = 0; i < 3; i++) {
            defined[i] = (sunder_mask)sunder_random_word(random);
            in.arguments[i] = partly(tiers, round % 2, defined[i], arena);
        }
        assert_int_equal(apply(tiers, "+", in, result), defined[0] & defined[1]);
        assert_int_equal(apply(tiers, "if", in, result), defined[0] & defined[round % 2 ? 1 : 2]);
    }
}

TEST(only_a_guard_hides_an_undefined_argument)
{
    for_each_build(check_guards);
}

static void check_gaps(const sunder_tier *const *tiers, sunder_random *random, sunder_arena *arena)
{
    const uint64_t key = sunder_random_word(random);
    uint64_t hashes[2][SUNDER_LANES];
    for (int value = 0; value < 2; value++)
        tiers[SUNDER_PACKED_TIERS]->hash((sunder_rows){partly(tiers, value, 1, arena), 1, 0},
                                         &sunder_int_type, &key, 3, hashes[value]);
    assert_int_equal(hashes[0][1], hashes[1][1]);
    assert_int_not_equal(hashes[0][0], hashes[1][0]);
    assert_int_not_equal(hashes[0][0], hashes[0][1]);
}

TEST(undefined_numbers_hash_alike_and_unlike_defined_ones)
{
    for_each_build(check_gaps);
}

/* Mostly zeros, and followed by characters that are no part of it. */
static sunder_value sparse_string(sunder_random *random, sunder_arena *arena)
{
    const size_t lengths[] = {0, 1, 2, 15, 16, 17, 32, 33, LONGEST};
    const size_t length = lengths[sunder_random_below(random, SUNDER_LENGTH(lengths))];
    wchar_t *characters = SUNDER_ARENA_NEW(arena, wchar_t, length + 1);
    wmemset(characters, 0, length);
    characters[sunder_random_below(random, length + 1)] = 1;
    characters[length] = (wchar_t)sunder_random_below(random, 100);
    const sunder_string string = {length, characters};
    return (sunder_value){.string = sunder_arena_copy(arena, &string, sizeof string)};
}

static void check_string_hashes(const sunder_tier *const *tiers, sunder_random *random,
                                sunder_arena *arena)
{
    const sunder_tier *boxed = tiers[SUNDER_PACKED_TIERS];
    const uint64_t keys[COLUMNS] = {sunder_random_word(random), sunder_random_word(random)};
    char *block = sunder_tier_room(boxed, COLUMNS, arena);
    sunder_table texts = {0};
    sunder_table hashes = {0};
    for (uint32_t round = 0; round < 20000; round++) {
        sunder_buffer text = {0};
        for (size_t c = 0; c < COLUMNS; c++) {
            const sunder_value value = sparse_string(random, arena);
            sunder_value_pack(&text, &sunder_string_type, value);
            boxed->leaf(block + c * boxed->row_size, &(sunder_operands){.leaf = value});
        }
        const uint32_t lane = round % SUNDER_LANES;
        uint64_t found[SUNDER_LANES];
        boxed->hash((sunder_rows){block, COLUMNS, 0}, &sunder_string_type, keys, 1U << lane, found);
        assert_int_equal(sunder_table_intern(&hashes, &found[lane], sizeof *found),
                         sunder_table_intern(&texts, text.items, text.count));
        free(text.items);
    }
    sunder_table_release(&texts);
    sunder_table_release(&hashes);
}

TEST(strings_hash_alike_just_if_they_are_equal)
{
    for_each_build(check_string_hashes);
}

static void check_keeping(const sunder_tier *const *tiers,
                          sunder_random *random __attribute__((unused)), sunder_arena *arena)
{
    const sunder_tier *boxed = tiers[SUNDER_PACKED_TIERS];
    sunder_arena fresh = {0};
    const sunder_string *old = sunder_string_decode(arena, "abc", 3);
    const sunder_string *made = sunder_string_decode(&fresh, "abc", 3);
    const sunder_string *strings[] = {old, sunder_arena_copy(&fresh, old, sizeof *old), made,
                                      sunder_arena_copy(&fresh, made, sizeof *made)};
    for (size_t i = 0; i < SUNDER_LENGTH(strings); i++) {
        const sunder_rows column = {leaf_of(boxed, (sunder_value){.string = strings[i]}, arena), 1,
                                    0};
        sunder_value kept;
        boxed->keep(column, &sunder_string_type, 1, &fresh, arena);
        assert_true(boxed->unbox(column, &sunder_string_type, 1, arena, &kept));
        assert_true(sunder_value_equal(&sunder_string_type, kept, (sunder_value){.string = old}));
        assert_true(sunder_arena_holds(arena, kept.string));
        assert_true(sunder_arena_holds(arena, kept.string->characters));
        assert_int_equal(kept.string->characters == old->characters, i < 2);
    }
    sunder_arena_release(&fresh);
}

TEST(keeping_copies_just_what_is_fresh)
{
    for_each_build(check_keeping);
}

static void check_sharing(const sunder_tier *const *tiers, sunder_random *random,
                          sunder_arena *arena)
{
    enum {
        EXAMPLES = 64
    };
    const sunder_tier *boxed = tiers[SUNDER_PACKED_TIERS];
    const sunder_type function = {SUNDER_TYPE_FUNCTION, .parameter = &sunder_int_type,
                                  .result = &sunder_int_type};
    const sunder_primitive *heads[] = {sunder_primitive_find("+"), sunder_primitive_find("*")};
    sunder_arena fresh = {0};
    char *block = sunder_tier_room(boxed, EXAMPLES, arena);
    int64_t kinds[EXAMPLES];
    for (size_t c = 0; c < EXAMPLES; c++) {
        kinds[c] = (int64_t)sunder_random_below(random, 4);
        const sunder_value made = sunder_partial(&fresh, heads[kinds[c] % 2],
                                                 &(sunder_value){.integer = kinds[c] / 2}, 1);
        boxed->leaf(block + c * boxed->row_size, &(sunder_operands){.leaf = made});
    }
    boxed->keep((sunder_rows){block, EXAMPLES, 0}, &function, 1, &fresh, arena);
    sunder_arena_release(&fresh);
    sunder_value before = {0};
    for (size_t c = 0; c < EXAMPLES; c++) {
        sunder_value kept;
        assert_true(boxed->unbox((sunder_rows){block + c * boxed->row_size, 1, 0}, &function, 1,
                                 arena, &kept));
        assert_ptr_equal(kept.closure->primitive, heads[kinds[c] % 2]);
        assert_int_equal(kept.closure->arguments[0].integer, kinds[c] / 2);
        assert_int_equal(kept.closure == before.closure, c > 0 && kinds[c] == kinds[c - 1]);
        before = kept;
    }
}

TEST(examples_share_a_kept_value_just_if_it_is_the_same)
{
    for_each_build(check_sharing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_guard_hides_an_undefined_argument),
        cmocka_unit_test(undefined_numbers_hash_alike_and_unlike_defined_ones),
        cmocka_unit_test(strings_hash_alike_just_if_they_are_equal),
        cmocka_unit_test(keeping_copies_just_what_is_fresh),
        cmocka_unit_test(examples_share_a_kept_value_just_if_it_is_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
