#include "guide/data/options.h"

#include <inttypes.h>

#include "lang/draw.h"

enum {
    DEEPEST_LIST = 3
};

bool sunder_dsl_is_first_order(const sunder_dsl *dsl)
{
    for (uint32_t i = 0; i < dsl->count; i++)
        for (const sunder_type *type = dsl->entries[i].type; type->result; type = type->result)
            if (type->parameter->kind == SUNDER_TYPE_FUNCTION)
                return false;
    return true;
}

static bool check_span(const char *what, sunder_span span, int64_t least, int64_t most,
                       sunder_error *error)
{
    return !span.given || (least <= span.least && span.least <= span.most && span.most <= most) ||
           sunder_fail(error,
                       "%s must rise within %" PRId64 "..%" PRId64 ", unlike %" PRId64 "..%" PRId64,
                       what, least, most, span.least, span.most);
}

static bool can_be_drawn(const sunder_type *type)
{
    uint32_t depth = 0;
    for (const sunder_type *inner = type; inner->kind == SUNDER_TYPE_LIST; inner = inner->element)
        depth++;
    return depth <= DEEPEST_LIST && sunder_type_is_drawable(type);
}

static bool check_type(const sunder_type *type, sunder_error *error)
{
    const uint32_t arity = sunder_type_arity(type);
    if (arity < 1 || arity > SUNDER_MAX_GENERATED_INPUTS)
        return sunder_fail(error, "a generated task has from 1 to %d inputs, not %u",
                           SUNDER_MAX_GENERATED_INPUTS, arity);
    bool drawable = can_be_drawn(sunder_type_result(type));
    for (uint32_t i = 0; i < arity; i++)
        drawable &= can_be_drawn(sunder_type_parameter(type, i));
    return drawable || sunder_fail(error,
                                   "a generated task is made of int, bool, string, the types that "
                                   "their plug-ins can draw, and lists up to %d deep",
                                   DEEPEST_LIST);
}

bool sunder_generator_options_check(const sunder_dsl *dsl, const sunder_generator_options *options,
                                    sunder_error *error)
{
    if (options->shape == SUNDER_SHAPE_LINE && !sunder_dsl_is_first_order(dsl))
        return sunder_fail(error,
                           "%s has primitives that take functions, so its programs are "
                           "trees and not straight lines",
                           dsl->name);
    return check_span("sizes", options->size, 1, SUNDER_MAX_GENERATED_SIZE, error) &&
           check_span("numbers of examples", options->examples, 2, SUNDER_MAX_GENERATED_EXAMPLES,
                      error) &&
           check_span("lengths", options->lengths, 0, SUNDER_MAX_GENERATED_LENGTH, error) &&
           check_span("values", options->values, -SUNDER_MAX_GENERATED_VALUE,
                      SUNDER_MAX_GENERATED_VALUE, error) &&
           (!options->type || check_type(options->type, error));
}
