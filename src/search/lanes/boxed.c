/* The tier for any type and primitive: lanes of plain values, and the primitives' own semantics. */
#include "search/lanes/tiers.h"

typedef struct boxes {
    sunder_value values[SUNDER_LANES];
    sunder_mask defined;
} boxes;

static bool is_defined(const boxes *column, uint32_t lane)
{
    return (column->defined >> lane) & 1;
}

static void fill(boxes *out, sunder_value value, bool defined)
{
    for (uint32_t lane = 0; lane < SUNDER_LANES; lane++)
        out->values[lane] = value;
    out->defined = defined ? SUNDER_ALL_LANES : 0;
}

static sunder_faults leaf(void *result, const sunder_operands *in)
{
    fill(result, in->leaf, true);
    return (sunder_faults){0, 0};
}

static sunder_mask branch(boxes *out, const sunder_operands *in)
{
    const boxes *condition = in->arguments[0];
    sunder_mask defined = 0;
    SUNDER_EACH_LANE_IN (lane, in->live & condition->defined) {
        const boxes *taken = in->arguments[condition->values[lane].integer ? 1 : 2];
        out->values[lane] = taken->values[lane];
        defined |= taken->defined & ((sunder_mask)1 << lane);
    }
    return defined;
}

/* Nested lists can share their items, and so be far larger than the steps that made them. */
static bool is_manageable(const sunder_operands *in, sunder_value result)
{
    const sunder_type *type = in->type;
    const bool fits = type->kind != SUNDER_TYPE_LIST || type->element->kind != SUNDER_TYPE_LIST ||
                      sunder_value_fits(type, result, (size_t)in->budget.steps);
    if (!fits)
        *in->starved = true;
    return fits;
}

static sunder_mask defined_arguments(const sunder_operands *in)
{
    sunder_mask defined = in->live;
    for (uint32_t i = 0; i < in->rule->arity; i++)
        defined &= ((const boxes *)in->arguments[i])->defined;
    return defined;
}

static sunder_mask call(boxes *out, const sunder_operands *in)
{
    const sunder_primitive *primitive = in->rule->head->primitive;
    const uint32_t arity = in->rule->arity;
    const boxes *const *columns = (const boxes *const *)in->arguments;
    sunder_mask defined = defined_arguments(in);
    SUNDER_EACH_LANE_IN (lane, defined) {
        sunder_value arguments[SUNDER_MAX_ARITY];
        for (uint32_t i = 0; i < arity; i++)
            arguments[i] = columns[i]->values[lane];
        sunder_machine machine = in->budget;
        if (arity < primitive->arity)
            out->values[lane] = sunder_partial(machine.arena, primitive, arguments, arity);
        else if (!sunder_apply(primitive, &machine, arguments, &out->values[lane]) ||
                 !is_manageable(in, out->values[lane]))
            defined ^= (sunder_mask)1 << lane;
        if (machine.steps < 0)
            *in->starved = true;
    }
    return defined;
}

/* The values of a column are a row of 64 bits. */
static sunder_mask calculate(boxes *out, const sunder_operands *in)
{
    const sunder_faults faults = in->recipe->on_numbers(out->values, in);
    return defined_arguments(in) & ~(faults.undefined | faults.overflow);
}

static sunder_faults any_primitive(void *result, const sunder_operands *in)
{
    boxes *out = result;
    if (sunder_rule_is_guard(in->rule))
        out->defined = branch(out, in);
    else
        out->defined = in->recipe->on_numbers ? calculate(out, in) : call(out, in);
    return (sunder_faults){.undefined = ~out->defined};
}

static void splat(void *to, sunder_rows from, uint32_t lane)
{
    boxes *out = to;
    const boxes *source = from.start;
    for (uint32_t i = 0; i < from.count; i++)
        fill(&out[i], source[i].values[lane], is_defined(&source[i], lane));
}

static void gather(void *to, uint32_t first, sunder_rows from, sunder_mask lanes)
{
    for (uint32_t i = 0; i < from.count; i++) {
        boxes *out = (boxes *)to + i;
        const boxes *source = (const boxes *)from.start + i;
        sunder_mask defined = out->defined & sunder_lanes_below(first);
        uint32_t place = first;
        SUNDER_EACH_LANE_IN (lane, lanes) {
            defined |= (sunder_mask)is_defined(source, lane) << place;
            out->values[place++] = source->values[lane];
        }
        /* Lanes that have yet to be moved keep their bits. */
        out->defined = defined | (out->defined & ~sunder_lanes_below(place));
    }
}

static sunder_mask match(sunder_rows column, const void *target, const sunder_type *type,
                         sunder_mask lanes)
{
    const boxes *actual = column.start;
    const sunder_value wanted = ((const boxes *)target)->values[0];
    sunder_mask equal = 0;
    SUNDER_EACH_LANE_IN (lane, lanes & actual->defined)
        equal |= (sunder_mask)sunder_value_equal(type, actual->values[lane], wanted) << lane;
    return equal;
}

static void hash(sunder_rows block, const sunder_type *type, const uint64_t *keys,
                 sunder_mask lanes, uint64_t *hashes)
{
    const boxes *columns = block.start;
    SUNDER_EACH_LANE_IN (lane, lanes) {
        hashes[lane] = 0;
        for (uint32_t i = 0; i < block.count; i++)
            if (is_defined(&columns[i], lane))
                hashes[lane] += sunder_value_hash(type, columns[i].values[lane], keys[i]);
    }
}

static bool unbox(sunder_rows column, const sunder_type *type, uint32_t lane, sunder_arena *arena,
                  sunder_value *value)
{
    (void)type;
    (void)arena;
    *value = ((const boxes *)column.start)->values[lane];
    return is_defined(column.start, lane);
}

/* What a closure holds is kept already: only values made of kept ones are ever kept. */
static sunder_value copy(sunder_arena *arena, const sunder_type *type, sunder_value value)
{
    if (type->kind != SUNDER_TYPE_FUNCTION)
        return sunder_value_copy(arena, type, value);
    const sunder_closure *closure = value.closure;
    return sunder_partial(arena, closure->primitive, closure->arguments, closure->count);
}

static void keep(sunder_rows block, const sunder_type *type, sunder_mask lanes, sunder_arena *arena)
{
    /* Example by example, since that is how they are read. */
    for (uint32_t i = 0; i < block.count; i++) {
        boxes *column = (boxes *)block.start + i;
        SUNDER_EACH_LANE_IN (lane, lanes & column->defined)
            column->values[lane] = copy(arena, type, column->values[lane]);
    }
}

const sunder_tier sunder_boxed_tier = {
    .row_size = sizeof(boxes),
    .leaf = leaf,
    .any_primitive = any_primitive,
    .splat = splat,
    .gather = gather,
    .match = match,
    .hash = hash,
    .unbox = unbox,
    .keep = keep,
};
