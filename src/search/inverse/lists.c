/* Inverses on lists. */
#include "lang/builtin.h"
#include "search/inverse/inverse.h"

static bool is_exact(const sunder_inversion *in)
{
    return in->result->kind == SUNDER_WANT_LIST;
}

/* Whether the first items of the result are given. */
static bool has_items(const sunder_inversion *in)
{
    return is_exact(in) || in->result->kind == SUNDER_WANT_BEGINNING;
}

static bool ask_list(sunder_want *argument, sunder_want_kind kind, size_t length,
                     const sunder_value *items)
{
    return sunder_ask(argument, (sunder_want){kind, .list = {length, items}});
}

/* Asks for a list as long as the result, and returns its items to fill. */
static sunder_value *ask_alike(const sunder_inversion *in, sunder_want *argument)
{
    sunder_value *items = SUNDER_ARENA_NEW(in->arena, sunder_value, in->result->list.length);
    ask_list(argument, in->result->kind, in->result->list.length, items);
    return items;
}

/* How an item of the result came from the hole's item x and a known number k. */
enum {
    PLUS,  /* x + k */
    MINUS, /* x - k */
    FROM,  /* k - x */
    TIMES, /* x * k */
};

static bool undo(int operation, int64_t result, int64_t known, int64_t *item)
{
    switch (operation) {
    case PLUS:
        return sunder_subtract(result, known, item);
    case MINUS:
        return sunder_add(result, known, item);
    case FROM:
        return sunder_subtract(known, result, item);
    default:
        if (known == 0 || result == INT64_MIN || result % known != 0)
            return false;
        *item = result / known;
        return true;
    }
}

static bool map(const sunder_inversion *in, int operation, sunder_want *argument)
{
    if (!has_items(in))
        return false;
    sunder_value *items = ask_alike(in, argument);
    for (size_t i = 0; i < argument->list.length; i++)
        if (!undo(operation, in->result->list.items[i].integer, in->way->variant,
                  &items[i].integer))
            return false;
    return true;
}

static bool map_plus(const sunder_inversion *in, sunder_want *argument)
{
    return map(in, PLUS, argument);
}

static bool map_times(const sunder_inversion *in, sunder_want *argument)
{
    return map(in, TIMES, argument);
}

static bool scan(const sunder_inversion *in, sunder_want *argument)
{
    if (!has_items(in))
        return false;
    const sunder_value *totals = in->result->list.items;
    sunder_value *items = ask_alike(in, argument);
    for (size_t i = 0; i < argument->list.length; i++) {
        items[i] = totals[i];
        if (i > 0 &&
            !undo(in->way->variant, totals[i].integer, totals[i - 1].integer, &items[i].integer))
            return false;
    }
    return true;
}

/* The shorter list sets the length, so the hole may go on where the picked one ends. */
static bool zip(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_list result = in->result->list;
    if (!has_items(in) || in->step == 0)
        return has_items(in) && ask_list(argument, SUNDER_WANT_LENGTH, result.length, result.items);
    const sunder_list *picked = in->known[0].list;
    sunder_value *items = ask_alike(in, argument);
    if (picked->length == result.length)
        argument->kind = SUNDER_WANT_BEGINNING;
    for (size_t i = 0; i < result.length; i++)
        if (!undo(in->way->variant, result.items[i].integer, picked->items[i].integer,
                  &items[i].integer))
            return false;
    return true;
}

static bool reverse(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact(in))
        return false;
    const sunder_list result = in->result->list;
    sunder_value *items = ask_alike(in, argument);
    for (size_t i = 0; i < result.length; i++)
        items[i] = result.items[result.length - 1 - i];
    return true;
}

static bool take(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_list result = in->result->list;
    if (!has_items(in) || in->step == 0)
        return has_items(in) &&
               sunder_ask(argument, sunder_want_range((int64_t)result.length, INT64_MAX));
    const bool cuts = in->known[0].bits == result.length;
    return ask_list(argument, cuts ? SUNDER_WANT_BEGINNING : in->result->kind, result.length,
                    result.items);
}

/* The variant says whether the item goes to the front. */
static bool insert(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_list result = in->result->list;
    const bool front = in->way->variant;
    if (!is_exact(in) || result.length == 0)
        return false;
    if (in->step == 0)
        return sunder_ask(argument, sunder_want_equal(in->type->element,
                                                      result.items[front ? 0 : result.length - 1]));
    return ask_list(argument, SUNDER_WANT_LIST, result.length - 1, result.items + front);
}

static bool singleton(const sunder_inversion *in, sunder_want *argument)
{
    return is_exact(in) && in->result->list.length == 1 &&
           sunder_ask(argument, sunder_want_equal(in->type->element, in->result->list.items[0]));
}

/* The variant says whether the picked list is the front. */
static bool concatenate(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact(in) || in->step == 0)
        return is_exact(in) && sunder_ask(argument, sunder_want_any);
    const sunder_list result = in->result->list;
    const size_t picked = in->known[0].list->length;
    if (picked > result.length)
        return false;
    const size_t left = result.length - picked;
    const bool front = in->way->variant;
    const sunder_list covered = {picked, result.items + (front ? 0 : left)};
    return sunder_value_equal(in->type, in->known[0], (sunder_value){.list = &covered}) &&
           ask_list(argument, SUNDER_WANT_LIST, left, result.items + (front ? picked : 0));
}

const sunder_way sunder_list_ways[] = {
    {"MAP[+1]", map_plus, {0}, 1},
    {"MAP[-1]", map_plus, {0}, -1},
    {"MAP[*-1]", map_times, {0}, -1},
    {"MAP[*2]", map_times, {0}, 2},
    {"MAP[*3]", map_times, {0}, 3},
    {"MAP[*4]", map_times, {0}, 4},
    {"SCAN1L[+]", scan, {0}, PLUS},
    {"SCAN1L[-]", scan, {0}, FROM},
    {"SCAN1L[*]", scan, {0}, TIMES},
    {"ZIPWITH[+]", zip, {0, 1}, PLUS},
    {"ZIPWITH[-]", zip, {1, 0}, MINUS},
    {"ZIPWITH[-]", zip, {0, 1}, FROM},
    {"ZIPWITH[*]", zip, {0, 1}, TIMES},
    {"REVERSE", reverse, {0}, 0},
    {"TAKE", take, {0, 1}, 0},
    {"cons", insert, {0, 1}, true},
    {"append", insert, {0, 1}, false},
    {"reverse", reverse, {0}, 0},
    {"take", take, {0, 1}, 0},
    {"singleton", singleton, {0}, 0},
    {"++", concatenate, {0, 1}, true},
    {"++", concatenate, {1, 0}, false},
    {0},
};
