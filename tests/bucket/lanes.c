/* Every build of the packed tiers on lists, against the primitives' own semantics. */
#include <string.h>

#include "base/random.h"
#include "base/table.h"
#include "search/lanes/tiers.h"
#include "testing.h"

enum {
    MOST_ITEMS = 37,
    ROWS = 1 + MOST_ITEMS
};

typedef struct column {
    int64_t room[ROWS * SUNDER_LANES];
} column;

static int64_t get(const column *from, uint32_t bits, size_t row, size_t lane)
{
    const size_t at = row * SUNDER_LANES + lane;
    int16_t narrow = 0;
    int32_t medium = 0;
    memcpy(&narrow, (const char *)from->room + 2 * at, 2);
    memcpy(&medium, (const char *)from->room + 4 * at, 4);
    if (bits == 64)
        return from->room[at];
    return bits == 16 ? narrow : medium;
}

static void set(column *to, uint32_t bits, size_t row, size_t lane, int64_t value)
{
    const int16_t narrow = (int16_t)value;
    const int32_t medium = (int32_t)value;
    const void *sized[] = {&narrow, &medium, &value};
    memcpy((char *)to->room + bits / 8 * (row * SUNDER_LANES + lane), sized[bits / 32], bits / 8);
}

static int64_t wrapped(int64_t value, uint32_t bits)
{
    return (int64_t)((uint64_t)value << (64 - bits)) >> (64 - bits);
}

/* Small, or next to where a sum, a multiple or a square leaves the lane. */
static int64_t edgy(sunder_random *random, uint32_t bits, uint64_t calm)
{
    const uint64_t most = (UINT64_C(1) << (bits - 1)) - 1;
    const uint64_t roots[] = {181, 46340, 3037000499};
    const uint64_t edges[] = {most, most / 2, most / 3, most / 4, roots[bits / 32], 1, 20};
    uint64_t near = sunder_random_below(random, 5) - 2;
    if (sunder_random_below(random, calm) == 0)
        near += edges[sunder_random_below(random, SUNDER_LENGTH(edges))];
    return wrapped((int64_t)(sunder_random_below(random, 2) ? near : -near), bits);
}

typedef struct operand {
    column packed;
    sunder_value values[SUNDER_LANES];
} operand;

static void draw(operand *out, const sunder_type *type, uint32_t bits, uint32_t capacity,
                 sunder_random *random, sunder_arena *arena)
{
    memset(out, 0, sizeof *out);
    for (size_t lane = 0; lane < SUNDER_LANES; lane++) {
        if (type->kind == SUNDER_TYPE_INT) {
            out->values[lane].integer = edgy(random, bits, 2);
            set(&out->packed, bits, 0, lane, out->values[lane].integer);
            continue;
        }
        sunder_value *items = SUNDER_ARENA_NEW(arena, sunder_value, capacity);
        const sunder_list list = {lane % 4 ? sunder_random_below(random, capacity + 1) : capacity,
                                  items};
        set(&out->packed, bits, 0, lane, (int64_t)list.length);
        for (size_t i = 0; i < list.length; i++) {
            items[i].integer = edgy(random, bits, 1 + lane);
            set(&out->packed, bits, 1 + i, lane, items[i].integer);
        }
        out->values[lane].list = sunder_arena_copy(arena, &list, sizeof list);
    }
}

/* What a row of the result should hold. */
static int64_t row_of(const sunder_type *type, sunder_value value, size_t row)
{
    if (type->kind == SUNDER_TYPE_INT)
        return value.integer;
    if (row == 0)
        return (int64_t)value.list->length;
    return row <= value.list->length ? value.list->items[row - 1].integer : 0;
}

static void check_kernel(const sunder_tier *tier, const sunder_named_kernel *kernel,
                         uint32_t capacity, bool peek, sunder_random *random)
{
    static operand operands[2];
    static column result;
    static column scratch;
    sunder_arena arena = {0};
    sunder_error error;
    const sunder_primitive *primitive = sunder_primitive_find(kernel->primitive);
    const sunder_type *type = sunder_type_parse(&arena, primitive->type, &error);
    const sunder_type *result_type = sunder_type_result(type);
    sunder_operands in = {.capacity = capacity, .peek = peek, .scratch = &scratch};
    for (uint32_t i = 0; i < primitive->arity; i++) {
        draw(&operands[i], sunder_type_parameter(type, i), tier->bits, capacity, random, &arena);
        in.arguments[i] = &operands[i].packed;
    }
    memset(&result, 0x55, sizeof result);
    const sunder_faults faults = kernel->kernel(&result, &in);

    const size_t list_rows = 1 + (peek ? 1 : capacity);
    const size_t rows = result_type->kind == SUNDER_TYPE_LIST ? list_rows : 1;
    for (size_t lane = 0; lane < SUNDER_LANES; lane++) {
        const sunder_value arguments[] = {operands[0].values[lane], operands[1].values[lane]};
        sunder_machine machine = {.arena = &arena, .steps = 100000};
        sunder_value expected;
        const bool overflow = (faults.overflow >> lane) & 1;
        const bool undefined = (faults.undefined >> lane) & 1;
        if (!sunder_apply(primitive, &machine, arguments, &expected)) {
            assert_true(peek || overflow || undefined);
            continue;
        }
        bool fits = true;
        for (size_t row = 0; row < rows; row++) {
            const int64_t wanted = row_of(result_type, expected, row);
            fits &= wrapped(wanted, tier->bits) == wanted;
            if (get(&result, tier->bits, row, lane) != wrapped(wanted, tier->bits))
                fail_msg("%s on %u bits: row %zu is wrong", primitive->name, tier->bits, row);
        }
        assert_false(undefined);
        assert_int_equal(overflow, !fits);
    }
    sunder_arena_release(&arena);
}

typedef void build_check(const sunder_tier *const *tiers, sunder_random *random);

static void for_each_build(build_check *check)
{
    const sunder_kernels builds[] = {SUNDER_KERNELS_AVX512, SUNDER_KERNELS_AVX2,
                                     SUNDER_KERNELS_PORTABLE};
    assert_non_null(sunder_packed_tiers(SUNDER_KERNELS_PORTABLE));
    for (size_t i = 0; i < SUNDER_LENGTH(builds); i++) {
        sunder_random random = sunder_random_stream(1, i);
        if (sunder_packed_tiers(builds[i]))
            check(sunder_packed_tiers(builds[i]), &random);
    }
}

static void check_kernels(const sunder_tier *const *tiers, sunder_random *random)
{
    for (size_t t = 0; t < SUNDER_PACKED_TIERS; t++)
        for (const sunder_named_kernel *kernel = tiers[t]->families[0]; kernel->primitive; kernel++)
            for (uint32_t capacity = 1; capacity <= MOST_ITEMS; capacity++) {
                check_kernel(tiers[t], kernel, capacity, false, random);
                check_kernel(tiers[t], kernel, capacity, true, random);
            }
}

TEST(kernels_agree_with_the_primitives_at_the_edges_of_their_lanes)
{
    for_each_build(check_kernels);
}

static void check_move(const sunder_tier *from, const sunder_tier *to, sunder_random *random)
{
    static operand source;
    static column moved;
    sunder_arena arena = {0};
    const sunder_type *type = sunder_list_type(&arena, &sunder_int_type);
    uint64_t keys[ROWS];
    for (size_t row = 0; row < ROWS; row++)
        keys[row] = sunder_random_word(random);
    draw(&source, type, from->bits, MOST_ITEMS, random, &arena);
    const sunder_rows rows = {&source.packed, ROWS, from->bits};
    sunder_mask lanes = (sunder_mask)sunder_random_word(random);
    if (to->bits < from->bits)
        lanes &= ~from->exceed(rows, to->bits);
    uint32_t place =
        (uint32_t)sunder_random_below(random, SUNDER_LANES + 1 - sunder_mask_count(lanes));
    to->gather(&moved, place, rows, lanes);

    uint64_t before[SUNDER_LANES];
    uint64_t after[SUNDER_LANES];
    from->hash(rows, type, keys, lanes, before);
    to->hash((sunder_rows){&moved, ROWS, to->bits}, type, keys, SUNDER_ALL_LANES, after);
    SUNDER_EACH_LANE_IN (lane, lanes) {
        for (size_t row = 0; row < ROWS; row++)
            assert_int_equal(get(&moved, to->bits, row, place),
                             row_of(type, source.values[lane], row));
        assert_int_equal(after[place++], before[lane]);
    }
    sunder_arena_release(&arena);
}

static void check_moves(const sunder_tier *const *tiers, sunder_random *random)
{
    for (int round = 0; round < 50; round++)
        for (size_t from = 0; from < SUNDER_PACKED_TIERS; from++)
            for (size_t to = 0; to < SUNDER_PACKED_TIERS; to++)
                check_move(tiers[from], tiers[to], random);
}

TEST(values_and_their_hashes_survive_a_move_to_any_tier_that_holds_them)
{
    for_each_build(check_moves);
}

static void check_hashes_differ(const sunder_tier *const *tiers, sunder_random *random)
{
    static column wide;
    const uint64_t key = sunder_random_word(random);
    sunder_table numbers = {0};
    sunder_table hashes = {0};
    for (int high = 0; high < 64; high++)
        for (int low = 0; low <= high; low++) {
            for (uint64_t lane = 0; lane < SUNDER_LANES; lane++) {
                const uint64_t number = (UINT64_C(1) << high | UINT64_C(1) << low) + lane / 2 - 8;
                wide.room[lane] = (int64_t)(lane % 2 ? number : -number);
            }
            uint64_t found[SUNDER_LANES];
            tiers[2]->hash((sunder_rows){&wide, 1, 64}, &sunder_int_type, &key, SUNDER_ALL_LANES,
                           found);
            for (size_t lane = 0; lane < SUNDER_LANES; lane++)
                assert_int_equal(sunder_table_intern(&hashes, &found[lane], 8),
                                 sunder_table_intern(&numbers, &wide.room[lane], 8));
        }
    sunder_table_release(&numbers);
    sunder_table_release(&hashes);
}

TEST(numbers_near_powers_of_two_have_different_hashes)
{
    for_each_build(check_hashes_differ);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_near_powers_of_two_have_different_hashes),
        cmocka_unit_test(kernels_agree_with_the_primitives_at_the_edges_of_their_lanes),
        cmocka_unit_test(values_and_their_hashes_survive_a_move_to_any_tier_that_holds_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
