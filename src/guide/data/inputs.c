#include "guide/data/inputs.h"

#include <string.h>

#include "guide/data/phrases.h"

enum {
    REDRAWS = 3,
    HOPELESS = 3, /* failures before any success */
    LONGEST_INNER_LIST = 5,
    LONGEST_OUTER_LIST = 5, /* of lists, strings and the like */
    LONGEST_MODEST = 100,   /* list or string */
    STEPS = 3000,
    STEPS_PER_ITEM = 100,
    LINE_LIMIT = 255, /* PCCoder's */
    TREE_LIMIT = 100000,
};

static bool holds(const sunder_type *type, sunder_type_kind kind)
{
    return type->kind == SUNDER_TYPE_LIST ? holds(type->element, kind) : type->kind == kind;
}

static uint32_t draw_count(const sunder_inputs *inputs, const sunder_type *output)
{
    static const uint8_t few[] = {3, 4, 4, 5, 5, 5, 5, 5, 6, 8};
    static const uint8_t many[] = {3, 4, 5, 5, 5, 6, 7, 8, 10, 12};
    const sunder_span asked = inputs->options->examples;
    if (asked.given)
        return (uint32_t)sunder_random_between(inputs->random, asked.least, asked.most);
    const bool is_telling =
        inputs->options->shape == SUNDER_SHAPE_LINE || holds(output, SUNDER_TYPE_STRING);
    const uint32_t count = is_telling ? SUNDER_RANDOM_ITEM(inputs->random, few)
                                      : SUNDER_RANDOM_ITEM(inputs->random, many);
    /* A yes or a no says little. */
    return output->kind == SUNDER_TYPE_BOOL ? count + 4 : count;
}

static void choose_lengths(sunder_draw *style, const sunder_generator_options *options)
{
    static const uint8_t for_trees[][2] = {{0, 5},  {1, 5},  {0, 8},  {1, 8},  {3, 7},
                                           {1, 10}, {4, 12}, {1, 20}, {8, 20}, {2, 6}};
    static const uint8_t for_lines[][2] = {{1, 6},  {1, 10}, {3, 12}, {1, 20},
                                           {1, 20}, {1, 20}, {4, 20}, {10, 20}};
    const uint8_t *range = options->shape == SUNDER_SHAPE_LINE
                               ? SUNDER_RANDOM_ITEM(style->random, for_lines)
                               : SUNDER_RANDOM_ITEM(style->random, for_trees);
    const sunder_span asked = options->lengths;
    style->shortest = asked.given ? (uint32_t)asked.least : range[0];
    style->longest = asked.given ? (uint32_t)asked.most : range[1];
    style->longest_inner = LONGEST_INNER_LIST;
    style->repeats = sunder_random_percent(style->random, 12) ? 3 : 0;
}

/* Each order of magnitude is about as likely as another. */
static void choose_values(sunder_draw *style, const sunder_generator_options *options)
{
    const bool is_line = options->shape == SUNDER_SHAPE_LINE;
    const int64_t most_bits = sunder_random_percent(style->random, 5) ? 12 : 7;
    const int64_t power = 1L << sunder_random_between(style->random, 2, most_bits);
    const int64_t reach = sunder_random_between(style->random, power, 2 * power - 1);
    const bool is_signed = sunder_random_percent(style->random, is_line ? 75 : 45);
    style->least = options->values.given ? options->values.least : is_signed ? -reach : 0;
    style->most = options->values.given ? options->values.most : reach;
}

/* What sets one input apart from the others of its task. */
static sunder_draw style_for(const sunder_inputs *inputs, sunder_draw style,
                             const sunder_type *type)
{
    const sunder_generator_options *options = inputs->options;
    /* Beside other inputs, an integer is often a count or a position. */
    if (type->kind == SUNDER_TYPE_INT && inputs->arity > 1 && !options->values.given &&
        sunder_random_percent(style.random, 70)) {
        style.least = 0;
        style.most = sunder_random_between(style.random, 3, SUNDER_MAX(style.longest, 3));
    }
    if (holds(type, SUNDER_TYPE_STRING))
        style.pattern = sunder_phrasing_new(style.random, style.arena);
    if (type->kind == SUNDER_TYPE_LIST && !sunder_type_is_scalar(type->element) &&
        !options->lengths.given) {
        style.shortest = 1;
        style.longest = LONGEST_OUTER_LIST;
    }
    return style;
}

/* Ranges that the user has not fixed shrink with each of the `halvings`. */
static void draw_row(const sunder_inputs *inputs, uint32_t halvings, sunder_value *row)
{
    const uint32_t scale =
        halvings + (inputs->uneven ? (uint32_t)sunder_random_below(inputs->random, 3) : 0);
    for (uint32_t i = 0; i < inputs->arity; i++) {
        sunder_draw style = inputs->styles[i];
        if (!inputs->options->values.given && style.most >> scale > 0) {
            style.least /= 1L << scale;
            style.most >>= scale;
        }
        row[i] = sunder_draw_value(&style, inputs->types[i]);
    }
}

void sunder_inputs_draw(sunder_inputs *inputs, const sunder_type *type)
{
    sunder_draw shared = {
        .random = inputs->random, .arena = inputs->arena, .string = sunder_phrase_draw};
    choose_lengths(&shared, inputs->options);
    choose_values(&shared, inputs->options);
    const int64_t reach = SUNDER_MAX(shared.most, -shared.least);
    if (inputs->options->shape == SUNDER_SHAPE_TREE)
        inputs->limit = SUNDER_MAX(TREE_LIMIT, 1000 * reach);
    else
        inputs->limit = reach <= LINE_LIMIT ? LINE_LIMIT : 16 * reach;
    inputs->uneven = sunder_random_percent(inputs->random, 25);
    inputs->count = draw_count(inputs, sunder_type_result(type));
    inputs->arity = sunder_type_arity(type);
    for (uint32_t i = 0; i < inputs->arity; i++) {
        inputs->types[i] = sunder_type_parameter(type, i);
        inputs->styles[i] = style_for(inputs, shared, inputs->types[i]);
    }
    for (uint32_t i = 0; i < inputs->count; i++)
        draw_row(inputs, 0, inputs->rows[i]);
}

static bool redraw(sunder_inputs *inputs, uint32_t index, sunder_row_test *passes, void *context)
{
    for (uint32_t tries = 0; tries < REDRAWS; tries++) {
        sunder_value row[SUNDER_MAX_GENERATED_INPUTS];
        draw_row(inputs, tries, row);
        if (passes(context, row, index)) {
            memcpy(inputs->rows[index], row, inputs->arity * sizeof *row);
            return true;
        }
    }
    return false;
}

bool sunder_inputs_suit(sunder_inputs *inputs, sunder_row_test *passes,
                        sunder_row_test *passes_anew, void *context)
{
    uint32_t failed[SUNDER_MAX_GENERATED_EXAMPLES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < inputs->count; i++) {
        if (!passes(context, inputs->rows[i], i))
            failed[count++] = i;
        if (2 * count > inputs->count || count == HOPELESS + 2 * (i + 1 - count))
            return false;
    }
    while (count > 0)
        if (!redraw(inputs, failed[--count], passes_anew, context))
            return false;
    return true;
}

static size_t longest_asked(const sunder_inputs *inputs)
{
    return inputs->options->lengths.given ? (size_t)inputs->options->lengths.most : 0;
}

sunder_machine sunder_inputs_machine(const sunder_inputs *inputs)
{
    return (sunder_machine){.arena = inputs->arena,
                            .steps = STEPS + STEPS_PER_ITEM * (int64_t)longest_asked(inputs)};
}

static bool is_within(int64_t limit, sunder_value value)
{
    return (uint64_t)limit + value.bits <= 2 * (uint64_t)limit;
}

static bool has_modest_integers(int64_t limit, const sunder_type *type, sunder_value value)
{
    if (type->kind != SUNDER_TYPE_LIST)
        return type->kind != SUNDER_TYPE_INT || is_within(limit, value);
    const bool is_flat = type->element->kind == SUNDER_TYPE_INT;
    for (size_t i = 0; i < value.list->length; i++)
        if (is_flat ? !is_within(limit, value.list->items[i])
                    : !has_modest_integers(limit, type->element, value.list->items[i]))
            return false;
    return true;
}

bool sunder_inputs_admit(const sunder_inputs *inputs, const sunder_type *type, sunder_value value)
{
    const size_t longest = LONGEST_MODEST + 4 * longest_asked(inputs);
    if (type->kind == SUNDER_TYPE_STRING)
        return value.string->length <= LONGEST_MODEST;
    if (type->kind == SUNDER_TYPE_LIST &&
        (sunder_type_is_scalar(type->element) ? value.list->length > longest
                                              : !sunder_value_fits(type, value, 8 * longest)))
        return false;
    return has_modest_integers(inputs->limit, type, value);
}
