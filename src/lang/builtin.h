/* What the files that define primitives share. */
#pragma once

#include "lang/primitive.h"

/* Each ends with an entry without a name. */
extern const sunder_primitive sunder_deepcoder_primitives[];
extern const sunder_primitive sunder_dreamcoder_primitives[];
extern const sunder_primitive sunder_higher_order_primitives[];
extern const sunder_primitive sunder_list_loop_primitives[];
extern const sunder_primitive sunder_list_number_primitives[];
extern const sunder_primitive sunder_list_shape_primitives[];
extern const sunder_primitive sunder_smt_bitvector_primitives[];
extern const sunder_primitive sunder_smt_integer_primitives[];
extern const sunder_primitive sunder_smt_string_primitives[];
extern const sunder_primitive sunder_string_edit_primitives[];
extern const sunder_primitive sunder_string_number_primitives[];
extern const sunder_primitive sunder_string_pick_primitives[];

enum {
    /* That a number may ask for. Search tries huge ones all the time, and must not wait for them.
     */
    SUNDER_MOST_COPIES = 1000
};

/* Starts the definition of a sunder_semantics. `result` may be one of the arguments, so it is
 * written only once they have been read. */
#define SEMANTICS(name)                                                    \
    static bool name(const sunder_primitive *self __attribute__((unused)), \
                     sunder_machine *machine __attribute__((unused)),      \
                     const sunder_value *arguments __attribute__((unused)), sunder_value *result)

#define PRIMITIVE(its_name, its_type, its_arity, semantics)                                \
    {                                                                                      \
        .name = (its_name), .type = (its_type), .arity = (its_arity), .apply = (semantics) \
    }

#define COMMUTATIVE(its_name, its_type, semantics)                                \
    {                                                                             \
        .name = (its_name), .type = (its_type), .arity = 2, .apply = (semantics), \
        .commutative = true                                                       \
    }

/* Operations on integers return false where they are undefined. */
typedef bool sunder_operation(int64_t a, int64_t b, int64_t *result);

static inline bool sunder_add(int64_t a, int64_t b, int64_t *result)
{
    return !__builtin_add_overflow(a, b, result);
}

static inline bool sunder_subtract(int64_t a, int64_t b, int64_t *result)
{
    return !__builtin_sub_overflow(a, b, result);
}

static inline bool sunder_multiply(int64_t a, int64_t b, int64_t *result)
{
    return !__builtin_mul_overflow(a, b, result);
}

static inline bool sunder_minimum(int64_t a, int64_t b, int64_t *result)
{
    *result = SUNDER_MIN(a, b);
    return true;
}

static inline bool sunder_maximum(int64_t a, int64_t b, int64_t *result)
{
    *result = SUNDER_MAX(a, b);
    return true;
}

static inline bool sunder_give_integer(sunder_value *result, int64_t integer)
{
    result->integer = integer;
    return true;
}

/* Undefined unless 0 <= index < length. */
static inline bool sunder_give_item(sunder_value *result, const sunder_list *list, int64_t index)
{
    if ((uint64_t)index >= list->length)
        return false;
    *result = list->items[index];
    return true;
}

/* The items from `start` up to `end`, which stay where they are. */
static inline bool sunder_give_slice(sunder_machine *machine, sunder_value *result,
                                     const sunder_list *list, size_t start, size_t end)
{
    if (end - start < list->length) {
        sunder_list *slice = SUNDER_ARENA_NEW(machine->arena, sunder_list, 1);
        *slice = (sunder_list){end - start, list->items + start};
        list = slice;
    }
    result->list = list;
    return sunder_spend(machine, 1);
}

/* Pays for a new list and returns its items to fill. NULL if the steps do not suffice. */
static inline sunder_value *sunder_give_list(sunder_machine *machine, sunder_value *result,
                                             size_t length)
{
    if (!sunder_spend(machine, length + 1))
        return NULL;
    return sunder_list_new(machine->arena, length, result);
}

/* The items of all the rows, in one new list. */
bool sunder_give_flattened(sunder_machine *machine, sunder_value *result, sunder_list rows);

/* Where an index lands in a list that goes round in a circle; 0 in an empty one. */
static inline size_t sunder_wrap(int64_t index, size_t length)
{
    const int64_t rest = length ? index % (int64_t)length : 0;
    return (size_t)rest + (rest < 0 ? length : 0);
}

/* Like sunder_give_slice and sunder_give_list, for strings. */
static inline bool sunder_give_part(sunder_machine *machine, sunder_value *result,
                                    sunder_string string, size_t start, size_t length)
{
    sunder_string *part = SUNDER_ARENA_NEW(machine->arena, sunder_string, 1);
    *part = sunder_string_part(string, start, length);
    result->string = part;
    return sunder_spend(machine, 1);
}

static inline wchar_t *sunder_give_string(sunder_machine *machine, sunder_value *result,
                                          size_t length)
{
    if (!sunder_spend(machine, length + 1))
        return NULL;
    return sunder_string_new(machine->arena, length, &result->string);
}

/* Cuts a list that is still being made down to its first items. */
static inline bool sunder_shorten(sunder_value *result, size_t length)
{
    ((sunder_list *)result->list)->length = length;
    return true;
}
