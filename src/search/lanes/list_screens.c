/* Screens for operations that build a list: first by length, then by an item or two. */
#include "lang/callee.h"
#include "search/lanes/screens.h"

#define ARGUMENT(position) (((const sunder_value *)in->arguments[position])[lane])
#define LIST(position) (*ARGUMENT(position).list)
#define LENGTH(position) (ARGUMENT(position).list->length)

/* The test holds at least where the result is the `wanted` list. It may run on `machine`, and then
 * makes no call that the operation would not. */
#define SCREEN(name, fits, test)                                                              \
    static sunder_mask name(const sunder_operands *in, sunder_value value, sunder_mask lanes) \
    {                                                                                         \
        const sunder_list wanted = *value.list;                                               \
        sunder_mask possible = 0;                                                             \
        SUNDER_EACH_LANE_IN (lane, lanes)                                                     \
            possible |= (sunder_mask)(fits) << lane;                                          \
        sunder_machine machine = in->budget;                                                  \
        SUNDER_EACH_LANE_IN (lane, wanted.length > 0 ? possible : 0) {                        \
            machine.steps = in->budget.steps;                                                 \
            if (!(test) && machine.steps >= 0)                                                \
                possible ^= (sunder_mask)1 << lane;                                           \
        }                                                                                     \
        return possible;                                                                      \
    }

static inline bool same(const sunder_operands *in, sunder_value a, sunder_value b)
{
    const sunder_type *item = in->type->element;
    return sunder_type_is_scalar(item) ? a.bits == b.bits : sunder_value_equal(item, a, b);
}

static inline sunder_value last(sunder_list list)
{
    return list.items[list.length - 1];
}

static inline bool is_within(const sunder_operands *in, sunder_list part, sunder_list whole)
{
    size_t found = 0;
    for (size_t i = 0; i < whole.length && found < part.length; i++)
        found += same(in, whole.items[i], part.items[found]);
    return found == part.length;
}

static inline bool holds(const sunder_operands *in, sunder_list list, sunder_value item)
{
    return is_within(in, (sunder_list){1, &item}, list);
}

static inline bool gives(const sunder_operands *in, sunder_machine *machine, sunder_value function,
                         const sunder_value *arguments, uint32_t count, sunder_value wanted)
{
    callee f;
    prepare(&f, function, count);
    f.wanted[count - 1] = arguments[count - 1];
    sunder_value result;
    return call(machine, &f, arguments[0], &result) && same(in, result, wanted);
}

/* However long it would run, no more rounds are made than the wanted list has items. */
static inline bool unfolds_to(const sunder_operands *in, sunder_machine *machine, uint32_t lane,
                              sunder_list wanted)
{
    sunder_value seed = ARGUMENT(0);
    if (wanted.length > 0 && !gives(in, machine, ARGUMENT(2), &seed, 1, wanted.items[0]))
        return false;
    callee stop;
    callee step;
    prepare(&stop, ARGUMENT(1), 1);
    prepare(&step, ARGUMENT(3), 1);
    for (size_t count = 0;; count++) {
        sunder_value stopped;
        if (!call(machine, &stop, seed, &stopped))
            return false;
        if (stopped.integer || count == wanted.length)
            return stopped.integer && count == wanted.length;
        if (!call(machine, &step, seed, &seed))
            return false;
    }
}

#define FIRST (wanted.items[0])
#define SAME_LENGTH(position) (LENGTH(position) == wanted.length)

SCREEN(prepending, LENGTH(1) + 1 == wanted.length, same(in, ARGUMENT(0), FIRST))
SCREEN(appending, LENGTH(1) + 1 == wanted.length, same(in, ARGUMENT(0), last(wanted)))
SCREEN(counting, (size_t)SUNDER_MAX(ARGUMENT(0).integer, 0) == wanted.length, FIRST.integer == 0)
SCREEN(joining, LENGTH(0) + LENGTH(1) == wanted.length,
       same(in, ARGUMENT(LENGTH(0) == 0).list->items[0], FIRST))
SCREEN(reversal, SAME_LENGTH(0), same(in, last(LIST(0)), FIRST))
SCREEN(sorting, SAME_LENGTH(0), holds(in, LIST(0), FIRST) && FIRST.integer <= last(wanted).integer)
SCREEN(permuting, SAME_LENGTH(1), holds(in, LIST(1), FIRST))
SCREEN(selection, LENGTH(1) >= wanted.length, is_within(in, wanted, LIST(1)))
SCREEN(removal, LENGTH(1) == wanted.length + 1, is_within(in, wanted, LIST(1)))
SCREEN(uniqueness, LENGTH(0) >= wanted.length, is_within(in, wanted, LIST(0)))
SCREEN(scanning, SAME_LENGTH(1), same(in, LIST(1).items[0], FIRST))
SCREEN(mapping, SAME_LENGTH(1), gives(in, &machine, ARGUMENT(0), LIST(1).items, 1, FIRST))
SCREEN(zipping, SUNDER_MIN(LENGTH(1), LENGTH(2)) == wanted.length,
       gives(in, &machine, ARGUMENT(0), (sunder_value[]){LIST(1).items[0], LIST(2).items[0]}, 2,
             FIRST))
SCREEN(unfolding, true, unfolds_to(in, &machine, lane, wanted))

const sunder_named_screen sunder_list_screens[] = {
    {"cons", prepending},
    {"append", appending},
    {"range", counting},
    {"++", joining},
    {"interleave", joining},
    {"reverse", reversal},
    {"REVERSE", reversal},
    {"sort", sorting},
    {"SORT", sorting},
    {"rotate", permuting},
    {"sort-by", permuting},
    {"filter", selection},
    {"reject", selection},
    {"take-while", selection},
    {"drop-while", selection},
    {"every", selection},
    {"remove-at", removal},
    {"unique", uniqueness},
    {"scan", scanning},
    {"map", mapping},
    {"zip-with", zipping},
    {"unfold", unfolding},
    {0},
};
