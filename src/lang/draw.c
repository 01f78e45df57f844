#include "lang/draw.h"

#include "lang/plugin/opaque.h"

bool sunder_type_is_drawable(const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_LIST)
        return sunder_type_is_drawable(type->element);
    if (type->kind == SUNDER_TYPE_OPAQUE)
        return type->opaque->draw != NULL;
    return type->kind == SUNDER_TYPE_INT || type->kind == SUNDER_TYPE_BOOL ||
           type->kind == SUNDER_TYPE_STRING;
}

static int64_t draw_integer(const sunder_draw *draw)
{
    static const int64_t edges[] = {INT64_MAX,         INT64_MAX,         INT64_MAX / 2 + 2,
                                    INT64_MAX / 3 + 2, INT64_MAX / 4 + 2, 3037000501};
    if (sunder_random_below(draw->random, 8) >= draw->wildness)
        return sunder_random_between(draw->random, draw->least, draw->most);
    const int64_t edge = edges[sunder_random_below(draw->random, SUNDER_LENGTH(edges))];
    const int64_t near = edge - sunder_random_between(draw->random, 0, 2);
    return sunder_random_below(draw->random, 2) ? near : -near - 1;
}

static sunder_value draw_within(const sunder_draw *draw, const sunder_type *type, bool inner);

static sunder_value draw_list(const sunder_draw *draw, const sunder_type *type, bool inner)
{
    sunder_value list;
    const size_t length =
        (size_t)(inner
                     ? sunder_random_between(draw->random, draw->shortest > 0, draw->longest_inner)
                     : sunder_random_between(draw->random, draw->shortest, draw->longest));
    sunder_value *items = sunder_list_new(draw->arena, length, &list);
    for (size_t i = 0; i < length; i++)
        items[i] = i > 0 && draw->repeats && sunder_random_below(draw->random, 8) < draw->repeats
                       ? items[sunder_random_below(draw->random, i)]
                       : draw_within(draw, type->element, true);
    return list;
}

static sunder_value draw_within(const sunder_draw *draw, const sunder_type *type, bool inner)
{
    sunder_value value = {0};
    if (type->kind == SUNDER_TYPE_LIST)
        value = draw_list(draw, type, inner);
    else if (type->kind == SUNDER_TYPE_STRING)
        value.string = draw->string(draw);
    else if (type->kind == SUNDER_TYPE_OPAQUE)
        sunder_opaque_draw(draw->arena, type, sunder_random_word(draw->random), &value);
    else if (type->kind == SUNDER_TYPE_BOOL)
        value.integer = sunder_random_between(draw->random, 0, 1);
    else
        value.integer = draw_integer(draw);
    return value;
}

sunder_value sunder_draw_value(const sunder_draw *draw, const sunder_type *type)
{
    return draw_within(draw, type, false);
}
