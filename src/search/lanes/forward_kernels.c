/* Kernels that hand plain values to a primitive's own semantics, or to a plug-in's slice kernel. */
#include "lang/plugin/host.h"
#include "lang/plugin/registry.h"
#include "search/lanes/packed.h"

_Static_assert(SUNDER_SLICE_LANES == SUNDER_LANES, "a slice is a row");

/* An argument that differs from lane to lane. */
typedef struct varying {
    const row *rows;
    const sunder_type *type;
    sunder_value *value;
} varying;

/* All arguments but one are usually the same in every lane, and are then unpacked only once. */
INLINE bool is_uniform(const row *rows, const sunder_type *type)
{
    const int64_t count = 1 + (type->kind == SUNDER_TYPE_LIST ? rows[0][0] : 0);
    row differences = {0};
    for (int64_t i = 0; i < count; i++)
        EACH_LANE (l)
            differences[l] = (number)(differences[l] | (rows[i][l] ^ rows[i][0]));
    EACH_LANE (l)
        differences[l] = flag(differences[l] != 0);
    return mask_of(differences) == 0;
}

/* A list goes where the last lane's was. */
INLINE void unpack(varying argument, uint32_t lane)
{
    const number first = argument.rows[0][lane];
    if (argument.type->kind == SUNDER_TYPE_LIST) {
        sunder_list *list = (sunder_list *)argument.value->list;
        sunder_value *items = (sunder_value *)list->items;
        list->length = (size_t)first;
        for (int64_t i = 0; i < first; i++)
            items[i].integer = argument.rows[1 + i][lane];
    } else if (argument.type->kind == SUNDER_TYPE_BITVECTOR) {
        argument.value->bits = (unsigned_number)first;
    } else {
        argument.value->integer = first;
    }
}

/* Returns whether the value fitted. */
INLINE bool pack(row *out, uint32_t lane, sunder_value value, const sunder_operands *in)
{
    if (in->type->kind != SUNDER_TYPE_LIST) {
        out[0][lane] = (number)value.integer;
        return (number)value.integer == value.integer || in->type->kind == SUNDER_TYPE_BITVECTOR;
    }
    const sunder_list list = *value.list;
    out[0][lane] = (number)list.length;
    bool fits = true;
    for (size_t i = 0; i < (in->peek ? SUNDER_MIN(list.length, 1) : list.length); i++) {
        out[1 + i][lane] = (number)list.items[i].integer;
        fits &= (number)list.items[i].integer == list.items[i].integer;
    }
    return fits;
}

/* Fills in the arguments that are the same in all live lanes. Returns how many others there are. */
INLINE uint32_t prepare(const sunder_operands *in, sunder_value *arguments, varying *others)
{
    uint32_t count = 0;
    const sunder_type *type = in->recipe->signature;
    for (uint32_t i = 0; i < in->rule->arity; i++, type = type->result) {
        const varying argument = {in->arguments[i], type->parameter, &arguments[i]};
        if (argument.type->kind == SUNDER_TYPE_LIST)
            sunder_list_new(in->budget.arena, in->capacity, &arguments[i]);
        if ((in->live & 1) && is_uniform(argument.rows, argument.type))
            unpack(argument, 0);
        else
            others[count++] = argument;
    }
    return count;
}

INLINE sunder_faults narrow(row out, const void *wide, sunder_mask undefined)
{
    const int64_t *results = wide;
    row overflows;
    EACH_LANE (l) {
        out[l] = (number)results[l];
        overflows[l] = flag((number)results[l] != results[l]);
    }
    return (sunder_faults){undefined, mask_of(overflows) & ~undefined};
}

INLINE bool is_number(const sunder_type *type)
{
    return type->kind == SUNDER_TYPE_INT || type->kind == SUNDER_TYPE_BOOL;
}

INLINE bool is_on_numbers(const sunder_type *signature)
{
    while (signature->kind == SUNDER_TYPE_FUNCTION && is_number(signature->parameter))
        signature = signature->result;
    return is_number(signature);
}

/* The call is nearly all the work here, so it goes straight to the plug-in. */
INLINE sunder_faults forward_numbers(row out, const sunder_operands *in, uint32_t arity)
{
    sunder_plugin_forward *forward = in->rule->head->primitive->import->definition->forward;
    const int64_t steps = in->budget.steps;
    sunder_machine machine = in->budget;
    sunder_host *host = SUNDER_HOST(&machine);
    sunder_value arguments[SUNDER_LANES * SUNDER_MAX_ARITY];
    for (size_t lane = 0; lane < SUNDER_LANES; lane++)
        for (size_t i = 0; i < arity; i++)
            arguments[lane * arity + i].integer = ((const number *)in->arguments[i])[lane];
    sunder_value results[SUNDER_LANES] = {0};
    sunder_mask undefined = 0;
    const sunder_mask live = in->live;
#pragma GCC unroll 32
    for (size_t lane = 0; lane < SUNDER_LANES; lane++) {
        machine.steps = steps;
        if ((live >> lane & 1) && !forward(host, &arguments[lane * arity], &results[lane])) {
            undefined |= (sunder_mask)1 << lane;
            *in->starved |= machine.steps < 0;
        }
    }
    return narrow(out, results, undefined);
}

sunder_faults IN_THIS_BUILD(forward_kernel)(void *result, const sunder_operands *in)
{
    const sunder_primitive *primitive = in->rule->head->primitive;
    if (primitive->import && is_on_numbers(in->recipe->signature))
        return primitive->arity == 2 ? forward_numbers(result, in, 2)
                                     : forward_numbers(result, in, primitive->arity);
    const bool list = in->type->kind == SUNDER_TYPE_LIST;
    memset(result, 0, sizeof(row) * (!list ? 1 : in->peek ? 2 : 1 + (size_t)in->capacity));
    sunder_value arguments[SUNDER_MAX_ARITY];
    varying others[SUNDER_MAX_ARITY];
    const uint32_t count = prepare(in, arguments, others);

    sunder_faults faults = NO_FAULTS;
    sunder_machine machine = in->budget;
    SUNDER_EACH_LANE_IN (lane, in->live) {
        for (uint32_t i = 0; i < count; i++)
            unpack(others[i], lane);
        machine.steps = in->budget.steps;
        sunder_value value;
        if (!sunder_apply(primitive, &machine, arguments, &value)) {
            faults.undefined |= (sunder_mask)1 << lane;
            *in->starved |= machine.steps < 0;
        } else if (list && value.list->length > in->capacity) {
            faults.undefined |= (sunder_mask)1 << lane;
            *in->outgrown = true;
        } else if (!pack(result, lane, value, in)) {
            faults.overflow |= (sunder_mask)1 << lane;
        }
    }
    return faults;
}

sunder_faults IN_THIS_BUILD(slice_kernel)(void *result, const sunder_operands *in)
{
    const sunder_import *import = in->rule->head->primitive->import;
    int64_t wide[SUNDER_MAX_ARITY][SUNDER_LANES];
    const int64_t *arguments[SUNDER_MAX_ARITY];
    const sunder_type *type = import->type;
    for (uint32_t i = 0; i < in->rule->arity; i++, type = type->result) {
        /* A lane that is not live may hold anything, which a boolean must not. */
        const int64_t valid = type->parameter->kind == SUNDER_TYPE_BOOL ? 1 : -1;
        const number *given = in->arguments[i];
        EACH_LANE (l)
            wide[i][l] = given[l] & valid;
        arguments[i] = wide[i];
    }
    int64_t results[SUNDER_LANES] = {0};
    const sunder_mask undefined = import->definition->slice(arguments, results);
    return narrow(result, results, undefined);
}
