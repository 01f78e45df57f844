/* The inverses that plug-ins bring. They go from one value to one value. */
#include "lang/plugin/host.h"
#include "lang/plugin/registry.h"
#include "search/inverse/inverse.h"

/* Returns false unless the want is for just one value. The value borrows from the want. */
static bool only_value(const sunder_want *want, const sunder_type *type, sunder_value *value)
{
    switch (want->kind) {
    case SUNDER_WANT_STRING:
        value->string = &want->text;
        return true;
    case SUNDER_WANT_LIST:
        value->list = &want->list;
        return true;
    case SUNDER_WANT_OPAQUE:
        *value = want->value;
        return true;
    case SUNDER_WANT_NUMBER:
        value->bits = want->base;
        return sunder_want_is_pattern(want) && want->care == sunder_want_equal(type, *value).care;
    default:
        return false;
    }
}

static bool through_plugin(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_import *import = in->primitive->import;
    sunder_value result;
    if (!only_value(in->result, sunder_type_result(import->type), &result))
        return false;
    if (in->step + 1 < in->primitive->arity)
        return sunder_ask(argument, sunder_want_any);

    sunder_value arguments[SUNDER_MAX_ARITY] = {{0}};
    for (uint32_t step = 0; step < in->step; step++)
        arguments[in->way->order[step]] = in->known[step];
    const uint32_t hole = in->way->order[in->step];
    sunder_machine machine = {.arena = in->arena, .steps = SUNDER_INVERSE_STEPS};
    sunder_value found;
    return import->definition->inverses[hole](SUNDER_HOST(&machine), arguments, result, &found) &&
           sunder_ask(argument,
                      sunder_want_equal(sunder_type_parameter(import->type, hole), found));
}

bool sunder_import_way(const sunder_primitive *primitive, uint32_t hole, sunder_way *way)
{
    *way = sunder_way_to(hole, primitive->arity);
    way->invert = through_plugin;
    return primitive->import && primitive->import->definition->inverses[hole];
}
