/* The integers that an example nominates. */
#include "task/mining/miner.h"

static void nominate_steps(sunder_miner *m, uint32_t example, int64_t from, int64_t to)
{
    sunder_value step;
    if (!__builtin_sub_overflow(to, from, &step.integer))
        sunder_nominate(m, example, step, SUNDER_WEAK);
    if (from != 0 && from != -1 && to % from == 0)
        sunder_nominate(m, example, (sunder_value){to / from}, SUNDER_WEAK);
}

/* A step that takes every item of a list to its output is hardly chance. */
static void nominate_common_steps(sunder_miner *m, uint32_t example)
{
    const sunder_side *from = &m->inputs[example];
    const sunder_side *to = &m->outputs[example];
    if (to->count < 2 || to->count > from->count)
        return;
    const sunder_value difference = {.bits = to->items[0].bits - from->items[0].bits};
    sunder_value ratio = {0};
    for (uint32_t i = 0; i < to->count; i++)
        if (from->items[i].integer > 0)
            ratio.integer = to->items[i].integer / from->items[i].integer;
    bool adds = true;
    bool scales = true;
    for (uint32_t i = 0; i < to->count; i++) {
        adds &= from->items[i].bits + difference.bits == to->items[i].bits;
        scales &= from->items[i].bits * ratio.bits == to->items[i].bits;
    }
    if (adds)
        sunder_nominate(m, example, difference, SUNDER_STRONG);
    if (scales)
        sunder_nominate(m, example, ratio, SUNDER_STRONG);
}

typedef struct extent {
    int64_t least;
    int64_t greatest;
} extent;

static void widen(extent *all, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_INT)
        *all = (extent){SUNDER_MIN(all->least, value.integer),
                        SUNDER_MAX(all->greatest, value.integer)};
    for (size_t i = 0; type->kind == SUNDER_TYPE_LIST && i < value.list->length; i++)
        widen(all, type->element, value.list->items[i]);
}

/* Adds the integers of an output or, if it says yes or no of the input or each of its items, those
 * of the input that get a yes. */
static void widen_by_output(extent *all, const sunder_type *from, sunder_value input,
                            const sunder_type *to, sunder_value output)
{
    if (to->kind == SUNDER_TYPE_BOOL && output.integer)
        widen(all, from, input);
    else if (to->kind == SUNDER_TYPE_LIST && from->kind == SUNDER_TYPE_LIST &&
             input.list->length == output.list->length)
        for (size_t i = 0; i < input.list->length; i++)
            widen_by_output(all, from->element, input.list->items[i], to->element,
                            output.list->items[i]);
    else
        widen(all, to, output);
}

/* Where the outputs stop short of the first input, there may be a threshold, a cap or a modulus. */
void sunder_nominate_bounds(sunder_miner *m, const sunder_examples *examples)
{
    const sunder_type *type = examples->type;
    extent given = {INT64_MAX, INT64_MIN};
    extent kept = given;
    for (uint32_t i = 0; type->kind == SUNDER_TYPE_FUNCTION && i < examples->count; i++) {
        const sunder_example *item = &examples->items[i];
        widen(&given, type->parameter, item->inputs[0]);
        widen_by_output(&kept, type->parameter, item->inputs[0], sunder_type_result(type),
                        item->output);
    }
    for (uint32_t i = 0; kept.least <= kept.greatest && i < m->count; i++) {
        if (given.least < kept.least && kept.least <= given.greatest)
            sunder_nominate(m, i, (sunder_value){kept.least}, SUNDER_WEAK);
        if (given.least <= kept.greatest && kept.greatest < given.greatest) {
            sunder_nominate(m, i, (sunder_value){kept.greatest}, SUNDER_WEAK);
            sunder_nominate(m, i, (sunder_value){kept.greatest + 1}, SUNDER_WEAK);
        }
    }
}

void sunder_nominate_integers(sunder_miner *m, uint32_t example, const sunder_type *result,
                              sunder_value output)
{
    const sunder_side *inputs = &m->inputs[example];
    const sunder_side *outputs = &m->outputs[example];
    for (uint32_t i = 0; i < outputs->count; i++) {
        bool is_copied = false;
        for (uint32_t j = 0; j < inputs->count; j++)
            is_copied |= inputs->items[j].integer == outputs->items[i].integer;
        sunder_nominate(m, example, outputs->items[i], is_copied ? SUNDER_WEAK : SUNDER_FAIR);
    }
    for (uint32_t i = 0; i < inputs->count; i++) {
        sunder_nominate(m, example, inputs->items[i], SUNDER_WEAK);
        if (outputs->count == 1 || outputs->count == inputs->count)
            nominate_steps(m, example, inputs->items[i].integer,
                           outputs->items[i % outputs->count].integer);
    }
    nominate_common_steps(m, example);
    if (result->kind == SUNDER_TYPE_STRING)
        sunder_nominate(m, example, (sunder_value){.bits = output.string->length}, SUNDER_WEAK);
    if (result->kind == SUNDER_TYPE_LIST)
        sunder_nominate(m, example, (sunder_value){.bits = output.list->length}, SUNDER_WEAK);
}
