/* The rules of lambdas, and those under one. Lanes that need no bound name run as anywhere else. */
#include "search/lanes/boxed.h"

INLINE sunder_residual *combine(const sunder_operands *in, uint32_t arity, uint32_t lane)
{
    sunder_residual *made =
        sunder_arena_allocate(in->budget.arena, sizeof *made + arity * sizeof(sunder_value));
    uint32_t reach = 0;
    uint32_t open = 0;
    uint32_t undefined = 0;
    for (uint32_t i = 0; i < arity; i++) {
        const boxes *column = in->arguments[i];
        made->operands[i] = column->values[lane];
        undefined |= (uint32_t)!is_defined(column, lane) << i;
        if (is_open(column, lane)) {
            open |= 1U << i;
            reach = SUNDER_MAX(reach, sunder_residual_in(column->values[lane])->reach);
        }
    }
    *made = (sunder_residual){in->recipe->form, reach, (uint8_t)open, (uint8_t)undefined};
    return made;
}

static sunder_faults bound_name(boxes *out, const sunder_operands *in)
{
    sunder_residual *name = combine(in, 0, 0);
    name->reach = name->form->names + 1;
    EACH_LANE (l)
        out->values[l] = sunder_residual_value(name);
    out->defined = out->open = SUNDER_ALL_LANES;
    return NO_FAULTS;
}

/* It is defined even if its body is not, since it may never be called. */
static sunder_faults lambda(boxes *out, const sunder_operands *in)
{
    sunder_mask open = 0;
    SUNDER_EACH_LANE_IN (lane, in->live) {
        sunder_residual *made = combine(in, 1, lane);
        made->reach -= SUNDER_MIN(made->reach, made->form->names);
        open |= (sunder_mask)(made->reach > 0) << lane;
        out->values[lane] = made->reach > 0 ? sunder_residual_value(made)
                                            : sunder_residual_close(made, NULL, in->budget.arena);
    }
    out->defined = in->live;
    out->open = open;
    return NO_FAULTS;
}

static void place(boxes *out, uint32_t lane, const sunder_residual *made)
{
    const int same = made->form->identity ? made->form->identity(made) : SUNDER_NO_OPERAND;
    if (same == SUNDER_NO_OPERAND) {
        out->values[lane] = sunder_residual_value(made);
        return;
    }
    out->values[lane] = made->operands[same];
    out->open ^= (sunder_mask) !((made->open >> same) & 1) << lane;
}

static sunder_faults primitive(boxes *out, const sunder_operands *in)
{
    const uint32_t arity = in->rule->arity;
    const uint32_t needed = sunder_rule_is_guard(in->rule) ? 1 : arity;
    sunder_mask defined = in->live;
    sunder_mask open = 0;
    for (uint32_t i = 0; i < needed; i++) {
        defined &= ((const boxes *)in->arguments[i])->defined;
        open |= ((const boxes *)in->arguments[i])->open;
    }
    open &= defined;
    out->defined = out->open = 0;
    if (defined != open) {
        sunder_operands closed = *in;
        closed.live = defined ^ open;
        IN_THIS_BUILD(any_primitive)(out, &closed);
    }
    out->defined |= open;
    out->open |= open;
    SUNDER_EACH_LANE_IN (lane, open)
        place(out, lane, combine(in, arity, lane));
    return (sunder_faults){.undefined = ~out->defined};
}

sunder_faults IN_THIS_BUILD(any_form)(void *result, const sunder_operands *in)
{
    switch (in->recipe->form->kind) {
    case SUNDER_TERM_BOUND:
        return bound_name(result, in);
    case SUNDER_TERM_LAMBDA:
        return lambda(result, in);
    default:
        return primitive(result, in);
    }
}
