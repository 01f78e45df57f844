/* Running a primitive on boxed lanes: by a packed kernel if it has one, or else lane by lane. */
#include "search/lanes/boxed.h"

static sunder_mask branch(boxes *restrict out, const sunder_operands *in)
{
    const boxes *condition = in->arguments[0];
    const boxes *yes = in->arguments[1];
    const boxes *no = in->arguments[2];
    row flags;
    EACH_LANE (l) {
        flags[l] = flag(condition->values[l].integer != 0);
        out->values[l].integer =
            (yes->values[l].integer & flags[l]) | (no->values[l].integer & ~flags[l]);
    }
    const sunder_mask holds = mask_of(flags);
    const sunder_mask decided = in->live & condition->defined;
    out->open = decided & ((holds & yes->open) | (~holds & no->open));
    return decided & ((holds & yes->defined) | (~holds & no->defined));
}

static sunder_mask calculate(boxes *out, const sunder_operands *in, sunder_mask lanes)
{
    const sunder_faults faults = in->recipe->on_numbers(out->values, in);
    return lanes & ~(faults.undefined | faults.overflow);
}

INLINE void load_arguments(sunder_value *arguments, const sunder_operands *in, uint32_t arity,
                           uint32_t lane)
{
    for (uint32_t i = 0; i < arity; i++)
        arguments[i] = ((const boxes *)in->arguments[i])->values[lane];
}

static sunder_mask enclose(boxes *out, const sunder_operands *in, sunder_mask lanes)
{
    SUNDER_EACH_LANE_IN (lane, lanes) {
        sunder_value arguments[SUNDER_MAX_ARITY];
        load_arguments(arguments, in, in->rule->arity, lane);
        out->values[lane] =
            sunder_partial(in->budget.arena, in->rule->head->primitive, arguments, in->rule->arity);
    }
    return lanes;
}

INLINE sunder_mask call_with(boxes *out, const sunder_operands *in, sunder_mask lanes,
                             uint32_t arity)
{
    const sunder_primitive *primitive = in->rule->head->primitive;
    sunder_machine machine = in->budget;
    int64_t signs = 0;
    SUNDER_EACH_LANE_IN (lane, lanes) {
        sunder_value arguments[SUNDER_MAX_ARITY];
        load_arguments(arguments, in, arity, lane);
        machine.steps = in->budget.steps;
        if (!sunder_apply(primitive, &machine, arguments, &out->values[lane]))
            lanes ^= (sunder_mask)1 << lane;
        signs |= machine.steps;
    }
    if (signs < 0)
        *in->starved = true;
    return lanes;
}

/* Nested lists can share their items, and so be far larger than the steps that made them. */
static sunder_mask manageable(const boxes *out, const sunder_operands *in, sunder_mask lanes)
{
    const sunder_type *type = in->type;
    if (type->kind != SUNDER_TYPE_LIST || type->element->kind != SUNDER_TYPE_LIST)
        return lanes;
    SUNDER_EACH_LANE_IN (lane, lanes)
        if (!sunder_value_fits(type, out->values[lane], (size_t)in->budget.steps)) {
            *in->starved = true;
            lanes ^= (sunder_mask)1 << lane;
        }
    return lanes;
}

/* The common arities get loops of their own. */
static sunder_mask call(boxes *out, const sunder_operands *in, sunder_mask lanes)
{
    switch (in->rule->arity) {
    case 1:
        return call_with(out, in, lanes, 1);
    case 2:
        return call_with(out, in, lanes, 2);
    case 3:
        return call_with(out, in, lanes, 3);
    default:
        return call_with(out, in, lanes, in->rule->arity);
    }
}

static sunder_mask apply(boxes *out, const sunder_operands *in)
{
    sunder_mask lanes = in->live;
    for (uint32_t i = 0; i < in->rule->arity; i++)
        lanes &= ((const boxes *)in->arguments[i])->defined;
    if (in->recipe->on_numbers)
        return calculate(out, in, lanes);
    if (in->rule->arity < in->rule->head->primitive->arity)
        return enclose(out, in, lanes);
    if (in->wanted && in->recipe->screen)
        lanes = in->recipe->screen(in, *((const boxes *)in->wanted)->values, lanes);
    return manageable(out, in, call(out, in, lanes));
}

sunder_faults IN_THIS_BUILD(any_primitive)(void *result, const sunder_operands *in)
{
    boxes *out = result;
    out->open = 0;
    out->defined = sunder_rule_is_guard(in->rule) ? branch(out, in) : apply(out, in);
    return (sunder_faults){.undefined = ~out->defined};
}
