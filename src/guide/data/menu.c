#include "guide/data/menu.h"

#include <stdlib.h>

#include "lang/draw.h"

enum {
    MOST_INPUTS = 3,
    MOST_TYPES = 5, /* of a lone input, and of its output */
};

/* By the number of inputs. A tree seldom has room to use three. */
static const double arity_weights[][MOST_INPUTS + 1] = {
    [SUNDER_SHAPE_TREE] = {0, 0.76, 0.21, 0.03},
    [SUNDER_SHAPE_LINE] = {0, 0.25, 0.4, 0.35},
};
/* Of the tasks with several inputs, those whose inputs have one type. */
static const double unmixed_shares[] = {[SUNDER_SHAPE_TREE] = 0.6, [SUNDER_SHAPE_LINE] = 0.4};
/* Tasks are about lists, strings or worlds more than the numbers that their primitives take. */
static const double scalar_input_weight = 0.1;
static const double scalar_output_weights[] = {[SUNDER_SHAPE_TREE] = 0.35, [SUNDER_SHAPE_LINE] = 1};
/* Of the types that a variable stands for; an integer's is 1. */
static const double boolean_weight = 0.15;

static void add(sunder_menu *menu, const sunder_type *type, double weight)
{
    size_t place = 0;
    while (place < menu->count && !sunder_type_equal(menu->items[place].type, type))
        place++;
    if (place == menu->count)
        SUNDER_PUSH(menu, (sunder_weighted_type){type, 0});
    menu->items[place].weight += weight;
}

static const sunder_type *fill(const sunder_type *type, const sunder_type *scalar,
                               sunder_arena *arena)
{
    if (type->kind == SUNDER_TYPE_LIST)
        return sunder_list_type(arena, fill(type->element, scalar, arena));
    return type->kind == SUNDER_TYPE_VARIABLE ? scalar : type;
}

static void tally(sunder_menu *counts, const sunder_type *type, double weight, double scalar_weight,
                  sunder_arena *arena)
{
    const sunder_type *plain = fill(type, &sunder_int_type, arena);
    if (!sunder_type_is_drawable(plain))
        return;
    weight *= sunder_type_is_scalar(plain) ? scalar_weight : 1;
    add(counts, plain, weight);
    add(counts, fill(type, &sunder_bool_type, arena), weight * boolean_weight);
}

/* Keeps the heaviest, in order, with weights that add up to 1. */
static void rank(sunder_menu *counts)
{
    double total = 0;
    size_t kept = 0;
    for (; kept < SUNDER_MIN(counts->count, MOST_TYPES); kept++) {
        for (size_t i = kept + 1; i < counts->count; i++) {
            const sunder_weighted_type other = counts->items[i];
            if (other.weight > counts->items[kept].weight) {
                counts->items[i] = counts->items[kept];
                counts->items[kept] = other;
            }
        }
        total += counts->items[kept].weight;
    }
    counts->count = kept;
    for (size_t i = 0; i < kept; i++)
        counts->items[i].weight /= total;
}

/* Tasks of one input have any of the types, but mostly start from the commonest. */
static void add_lone(sunder_menu *menu, sunder_menu inputs, sunder_menu outputs, double weight,
                     sunder_arena *arena)
{
    for (size_t i = 0; i < inputs.count; i++)
        for (size_t j = 0; j < (i ? SUNDER_MIN(outputs.count, 3) : outputs.count); j++)
            add(menu, sunder_function_type(arena, inputs.items[i].type, outputs.items[j].type),
                weight * inputs.items[i].weight * outputs.items[j].weight);
}

/* Each input is of the commonest type or, by a bit of `others`, an integer. */
static void add_several(sunder_menu *menu, const sunder_type *const kinds[2], uint32_t arity,
                        sunder_weighted_type output, double unmixed, sunder_arena *arena)
{
    const uint32_t mixtures = (1U << arity) - 1;
    for (uint32_t others = 0; others < mixtures; others++) {
        const sunder_type *type = output.type;
        for (uint32_t i = 0; i < arity; i++)
            type = sunder_function_type(arena, kinds[others >> i & 1], type);
        add(menu, type, output.weight * (others ? (1 - unmixed) / (mixtures - 1) : unmixed));
    }
}

sunder_menu sunder_menu_of(const sunder_dsl *dsl, sunder_program_shape shape, sunder_arena *arena)
{
    sunder_menu inputs = {0};
    sunder_menu outputs = {0};
    for (const sunder_dsl_entry *entry = dsl->entries; entry < dsl->entries + dsl->count; entry++) {
        const sunder_type *type = entry->type;
        for (; type->kind == SUNDER_TYPE_FUNCTION; type = type->result)
            tally(&inputs, type->parameter, entry->weight, scalar_input_weight, arena);
        if (type != entry->type)
            tally(&outputs, type, entry->weight, scalar_output_weights[shape], arena);
    }
    rank(&inputs);
    rank(&outputs);
    sunder_menu menu = {0};
    add_lone(&menu, inputs, outputs, arity_weights[shape][1], arena);
    const sunder_type *kinds[2] = {0};
    for (size_t i = inputs.count; i-- > 0;)
        if (i == 0 || inputs.items[i].type->kind == SUNDER_TYPE_INT)
            kinds[i > 0] = inputs.items[i].type;
    kinds[1] = kinds[1] ? kinds[1] : kinds[0];
    for (uint32_t arity = 2; kinds[0] && arity <= MOST_INPUTS; arity++) {
        for (size_t i = 0; i < SUNDER_MIN(outputs.count, 2); i++) {
            sunder_weighted_type output = outputs.items[i];
            output.weight *= arity_weights[shape][arity];
            add_several(&menu, kinds, arity, output, unmixed_shares[shape], arena);
        }
    }
    free(inputs.items);
    free(outputs.items);
    return menu;
}
