/* Moving, comparing and hashing boxed lanes. */
#include "search/lanes/boxed.h"

#include "base/random.h"

static void fill(boxes *out, sunder_value value, bool defined, bool open)
{
    EACH_LANE (l)
        out->values[l].bits = value.bits;
    out->defined = defined ? SUNDER_ALL_LANES : 0;
    out->open = open ? SUNDER_ALL_LANES : 0;
}

static sunder_faults leaf(void *result, const sunder_operands *in)
{
    fill(result, in->leaf, true, false);
    return NO_FAULTS;
}

static void splat(void *to, sunder_rows from, uint32_t lane)
{
    boxes *out = to;
    const boxes *source = from.start;
    for (uint32_t i = 0; i < from.count; i++)
        fill(&out[i], source[i].values[lane], is_defined(&source[i], lane),
             is_open(&source[i], lane));
}

static void gather(void *to, uint32_t first, sunder_rows from, sunder_mask lanes)
{
    for (uint32_t i = 0; i < from.count; i++) {
        boxes *out = (boxes *)to + i;
        const boxes *source = (const boxes *)from.start + i;
        sunder_mask defined = out->defined & sunder_lanes_below(first);
        sunder_mask open = out->open & sunder_lanes_below(first);
        uint32_t place = first;
        SUNDER_EACH_LANE_IN (lane, lanes) {
            defined |= (sunder_mask)is_defined(source, lane) << place;
            open |= (sunder_mask)is_open(source, lane) << place;
            out->values[place++] = source->values[lane];
        }
        /* Lanes that have yet to be moved keep their bits. */
        out->defined = defined | (out->defined & ~sunder_lanes_below(place));
        out->open = open | (out->open & ~sunder_lanes_below(place));
    }
}

static sunder_mask match(sunder_rows column, const void *target, const sunder_type *type,
                         sunder_mask lanes)
{
    const boxes *actual = column.start;
    const sunder_value wanted = ((const boxes *)target)->values[0];
    lanes &= actual->defined;
    if (sunder_type_is_scalar(type)) {
        row same;
        EACH_LANE (l)
            same[l] = flag(actual->values[l].bits == wanted.bits);
        return lanes & mask_of(same);
    }
    if (type->kind == SUNDER_TYPE_LIST)
        SUNDER_EACH_LANE_IN (lane, lanes)
            lanes ^= (sunder_mask)(actual->values[lane].list->length != wanted.list->length)
                     << lane;
    sunder_mask equal = 0;
    SUNDER_EACH_LANE_IN (lane, lanes)
        equal |= (sunder_mask)sunder_value_equal(type, actual->values[lane], wanted) << lane;
    return equal;
}

/* Undefined lanes are rare, so what they held is taken out again. */
static void hash_numbers(sunder_rows block, const uint64_t *keys, sunder_mask lanes,
                         uint64_t *hashes)
{
    const boxes *columns = block.start;
    uint64_t sums[SUNDER_LANES] = {0};
    for (uint32_t i = 0; i < block.count; i++) {
        EACH_LANE (l)
            sums[l] += keys[i] * folded(columns[i].values[l].integer);
        SUNDER_EACH_LANE_IN (lane, lanes & ~columns[i].defined)
            sums[lane] +=
                sunder_scramble(keys[i]) - keys[i] * folded(columns[i].values[lane].integer);
    }
    memcpy(hashes, sums, sizeof sums);
}

static void hash_any(sunder_rows block, const sunder_type *type, const uint64_t *keys,
                     sunder_mask lanes, uint64_t *hashes)
{
    const boxes *columns = block.start;
    SUNDER_EACH_LANE_IN (lane, lanes) {
        hashes[lane] = 0;
        for (uint32_t i = 0; i < block.count; i++)
            if (is_open(&columns[i], lane))
                hashes[lane] +=
                    sunder_residual_hash(sunder_residual_in(columns[i].values[lane]), keys[i]);
            else if (is_defined(&columns[i], lane))
                hashes[lane] += sunder_value_hash(type, columns[i].values[lane], keys[i]);
    }
}

static void hash(sunder_rows block, const sunder_type *type, const uint64_t *keys,
                 sunder_mask lanes, uint64_t *hashes)
{
    sunder_mask open = 0;
    for (uint32_t i = 0; i < block.count; i++)
        open |= lanes & ((const boxes *)block.start)[i].open;
    lanes ^= open;
    if (sunder_type_is_scalar(type))
        hash_numbers(block, keys, lanes, hashes);
    else if (type->kind == SUNDER_TYPE_STRING)
        IN_THIS_BUILD(hash_strings)(block, keys, lanes, hashes);
    else
        hash_any(block, type, keys, lanes, hashes);
    hash_any(block, type, keys, open, hashes);
}

static sunder_mask unbox(sunder_rows column, const sunder_type *type, sunder_mask lanes,
                         sunder_arena *arena, sunder_value *values)
{
    (void)type;
    (void)arena;
    const boxes *source = column.start;
    SUNDER_EACH_LANE_IN (lane, lanes)
        *values++ = source->values[lane];
    return lanes & source->defined;
}

/* Only values made of kept ones are ever kept, so what a closure or a residual holds stays. */
static sunder_value kept(const sunder_type *type, const boxes *column, uint32_t lane,
                         const sunder_arena *fresh, sunder_arena *arena)
{
    const sunder_value value = column->values[lane];
    if (is_open(column, lane))
        return sunder_residual_value(sunder_residual_copy(sunder_residual_in(value), arena));
    if (type->kind == SUNDER_TYPE_FUNCTION)
        return sunder_closure_copy(value.closure, arena);
    if (type->kind != SUNDER_TYPE_STRING || sunder_arena_holds(fresh, value.string->characters))
        return sunder_value_copy(arena, type, value);
    sunder_string *part = SUNDER_ARENA_NEW(arena, sunder_string, 1);
    *part = *value.string;
    return (sunder_value){.string = part};
}

static bool repeats(const sunder_type *type, const boxes *column, const boxes *before,
                    uint32_t lane)
{
    const sunder_value a = column->values[lane];
    const sunder_value b = before->values[lane];
    if (!is_defined(before, lane) || is_open(before, lane) != is_open(column, lane))
        return false;
    if (is_open(column, lane))
        return sunder_residual_same(sunder_residual_in(a), sunder_residual_in(b));
    return type->kind == SUNDER_TYPE_FUNCTION ? sunder_closure_same(a.closure, b.closure)
                                              : sunder_value_equal(type, a, b);
}

/* Most functions do not depend on the input, and are then kept once for all examples. */
static void keep(sunder_rows block, const sunder_type *type, sunder_mask lanes,
                 const sunder_arena *fresh, sunder_arena *arena)
{
    /* Example by example, since that is how they are read. */
    for (uint32_t i = 0; i < block.count; i++) {
        boxes *column = (boxes *)block.start + i;
        const sunder_mask pointers = sunder_type_is_scalar(type) ? column->open : column->defined;
        SUNDER_EACH_LANE_IN (lane, lanes & pointers)
            if (sunder_arena_holds(fresh, column->values[lane].string))
                column->values[lane] = i > 0 && repeats(type, column, column - 1, lane)
                                           ? column[-1].values[lane]
                                           : kept(type, column, lane, fresh, arena);
    }
}

const sunder_tier IN_THIS_BUILD(boxed_tier) = {
    .row_size = sizeof(boxes),
    .leaf = leaf,
    .any_primitive = IN_THIS_BUILD(any_primitive),
    .any_form = IN_THIS_BUILD(any_form),
    .splat = splat,
    .gather = gather,
    .match = match,
    .hash = hash,
    .unbox = unbox,
    .keep = keep,
};
