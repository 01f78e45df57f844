/* Moving, comparing and hashing packed lanes. */
#include "search/lanes/packed.h"

/* Runs a statement with `source` as the rows of `from`, whatever their width. */
#define WITH_ROWS(source, from, statement)                       \
    do {                                                         \
        if ((from).bits == 16) {                                 \
            const int16_t(*source)[SUNDER_LANES] = (from).start; \
            statement;                                           \
        } else if ((from).bits == 32) {                          \
            const int32_t(*source)[SUNDER_LANES] = (from).start; \
            statement;                                           \
        } else {                                                 \
            const int64_t(*source)[SUNDER_LANES] = (from).start; \
            statement;                                           \
        }                                                        \
    } while (0)

/* Returns whether the number fitted. */
INLINE bool fill(row out, int64_t value)
{
    EACH_LANE (l)
        out[l] = (number)value;
    return (number)value == value;
}

static sunder_faults leaf(void *result, const sunder_operands *in)
{
    row *out = result;
    bool fits = true;
    if (in->type->kind == SUNDER_TYPE_LIST) {
        const sunder_list *list = in->leaf.list;
        fill(out[0], (int64_t)list->length);
        for (uint32_t i = 0; i < in->capacity; i++)
            fits &= fill(out[i + 1], i < list->length ? list->items[i].integer : 0);
    } else {
        fits = fill(out[0], in->leaf.integer) || in->type->kind == SUNDER_TYPE_BITVECTOR;
    }
    return (sunder_faults){.overflow = fits ? 0 : SUNDER_ALL_LANES};
}

static void splat(void *to, sunder_rows from, uint32_t lane)
{
    row *out = to;
    WITH_ROWS(source, from,
              for (uint32_t i = 0; i < from.count; i++) fill(out[i], source[i][lane]));
}

static void convert(row *out, sunder_rows from)
{
    number *numbers = *out;
    const size_t total = (size_t)from.count * SUNDER_LANES;
    WITH_ROWS(source, from, {
        const __typeof__(**source) *flat = from.start;
        for (size_t i = 0; i < total; i++)
            numbers[i] = (number)flat[i];
    });
}

#if defined(__AVX512BW__)
/* One permutation of 16-bit words moves all the lanes of a narrow row, and two or four do a wider
 * one. Returns false for rows of another width. */
static bool gather_by_permuting(row *out, uint32_t first, sunder_rows from, sunder_mask lanes)
{
    enum {
        PER_VECTOR = 512 / SUNDER_BITS
    };
    if (from.bits != SUNDER_BITS)
        return false;
    const row *source = from.start;
    for (uint32_t part = 0; part < SUNDER_LANES; part += PER_VECTOR) {
        number places[PER_VECTOR] = {0};
        uint32_t moved = 0;
        SUNDER_EACH_LANE_IN (lane, (lanes >> part) & sunder_lanes_below(PER_VECTOR))
            places[moved++] = (number)lane;
        const __m512i permutation = _mm512_loadu_si512(places);
        for (uint32_t i = 0; moved && i < from.count; i++)
            JOIN(_mm512_mask_storeu_epi, SUNDER_BITS, )
        (&out[i][first], sunder_lanes_below(moved),
         JOIN(_mm512_permutexvar_epi, SUNDER_BITS, )(permutation,
                                                     _mm512_loadu_si512(&source[i][part])));
        first += moved;
    }
    return true;
}
#endif

static void gather(void *to, uint32_t first, sunder_rows from, sunder_mask lanes)
{
    row *out = to;
    if (lanes == SUNDER_ALL_LANES) {
        convert(out, from);
        return;
    }
#if defined(__AVX512BW__)
    if (gather_by_permuting(out, first, from, lanes))
        return;
#endif
    SUNDER_EACH_LANE_IN (lane, lanes) {
        WITH_ROWS(source, from,
                  for (uint32_t i = 0; i < from.count; i++) out[i][first] =
                      (number)source[i][lane]);
        first++;
    }
}

static sunder_mask match(sunder_rows column, const void *target, const sunder_type *type,
                         sunder_mask lanes)
{
    (void)type;
    const row *actual = column.start;
    const row *wanted = target;
    row differences = {0};
    for (uint32_t i = 0; i < column.count; i++)
        EACH_LANE (l)
            differences[l] = (number)(differences[l] | (actual[i][l] ^ wanted[i][l]));
    EACH_LANE (l)
        differences[l] = flag(differences[l] == 0);
    return lanes & mask_of(differences);
}

static void hash(sunder_rows block, const sunder_type *type, const uint64_t *keys,
                 sunder_mask lanes, uint64_t *hashes)
{
    (void)type;
    (void)lanes;
    const row *rows = block.start;
    uint64_t sums[SUNDER_LANES] = {0};
    for (uint32_t i = 0; i < block.count; i++)
        EACH_LANE (l)
            sums[l] += keys[i] * folded(rows[i][l]);
    memcpy(hashes, sums, sizeof sums);
}

static sunder_mask exceed(sunder_rows block, uint32_t bits)
{
    const row *rows = block.start;
    row magnitudes = {0};
    for (uint32_t i = 0; i < block.count; i++)
        EACH_LANE (l)
            magnitudes[l] =
                (number)(magnitudes[l] | (rows[i][l] ^ (rows[i][l] >> (SUNDER_BITS - 1))));
    EACH_LANE (l)
        magnitudes[l] = flag(magnitudes[l] >> (bits - 1) != 0);
    return mask_of(magnitudes);
}

static sunder_mask unbox(sunder_rows column, const sunder_type *type, sunder_mask lanes,
                         sunder_arena *arena, sunder_value *values)
{
    const row *rows = column.start;
    const sunder_type_kind kind = type->kind;
    const uint64_t valid = kind == SUNDER_TYPE_BITVECTOR ? (unsigned_number)-1 : UINT64_MAX;
    SUNDER_EACH_LANE_IN (lane, lanes) {
        const int64_t first = rows[0][lane];
        values->bits = (uint64_t)first & valid;
        if (kind == SUNDER_TYPE_LIST) {
            sunder_value *items = sunder_list_new(arena, (size_t)first, values);
            for (int64_t i = 0; i < first; i++)
                items[i].integer = rows[1 + i][lane];
        }
        values++;
    }
    return lanes;
}

const sunder_tier IN_THIS_BUILD(tier) = {
    .bits = SUNDER_BITS,
    .row_size = sizeof(row),
    .leaf = leaf,
    .families = {IN_THIS_BUILD(list_kernels), IN_THIS_BUILD(integer_kernels),
                 IN_THIS_BUILD(bitvector_kernels)},
    .forward = IN_THIS_BUILD(forward_kernel),
    .slice = IN_THIS_BUILD(slice_kernel),
    .splat = splat,
    .gather = gather,
    .match = match,
    .hash = hash,
    .exceed = exceed,
    .unbox = unbox,
};
