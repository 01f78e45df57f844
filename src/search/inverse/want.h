/* What a value must be like on one example. */
#pragma once

#include "lang/value.h"

typedef enum sunder_want_kind {
    SUNDER_WANT_ANY,
    SUNDER_WANT_NUMBER, /* ((value - base) & care) <= span, without sign: a pattern or a range */

    SUNDER_WANT_STRING,  /* `text` itself */
    SUNDER_WANT_HOLDING, /* a string that has `text` in it */
    SUNDER_WANT_PREFIX,  /* of `text` */
    SUNDER_WANT_SUFFIX,  /* of `text` */
    SUNDER_WANT_PART,    /* of `text` */
    SUNDER_WANT_ABSENT,  /* from `text` */
    SUNDER_WANT_PLACE,   /* an index at which `needle` occurs in `text` */

    SUNDER_WANT_LIST,      /* `list` itself */
    SUNDER_WANT_BEGINNING, /* a list that begins with `list` */
    SUNDER_WANT_LENGTH,    /* a list at least as long as `list` */

    SUNDER_WANT_OPAQUE, /* `value` itself */
} sunder_want_kind;

/* Borrows its characters or items. */
typedef struct sunder_want {
    sunder_want_kind kind;
    union {
        struct {
            uint64_t base;
            uint64_t care;
            uint64_t span;
        };
        struct {
            sunder_string text;
            sunder_string needle;
        };
        sunder_list list;
        sunder_value value;
    };
} sunder_want;

static const sunder_want sunder_want_any = {.kind = SUNDER_WANT_ANY};

static inline sunder_want sunder_want_number(uint64_t base, uint64_t care, uint64_t span)
{
    if (care == 0)
        return sunder_want_any;
    /* Borrows go upwards, so the bits above all those that matter are irrelevant. */
    base &= UINT64_MAX >> __builtin_clzll(care);
    return (sunder_want){SUNDER_WANT_NUMBER, .base = base, .care = care, .span = span};
}

static inline sunder_want sunder_want_bits(uint64_t bits, uint64_t care)
{
    return sunder_want_number(bits & care, care, 0);
}

static inline sunder_want sunder_want_range(int64_t lowest, int64_t highest)
{
    return sunder_want_number((uint64_t)lowest, UINT64_MAX, (uint64_t)highest - (uint64_t)lowest);
}

static inline sunder_want sunder_want_integer(int64_t integer)
{
    return sunder_want_range(integer, integer);
}

static inline sunder_want sunder_want_text(sunder_want_kind kind, sunder_string text)
{
    return (sunder_want){kind, .text = text};
}

/* Whether it asks just that the bits in `care` be those of `base`. */
static inline bool sunder_want_is_pattern(const sunder_want *want)
{
    return want->kind == SUNDER_WANT_NUMBER && want->span == 0 && !(want->base & ~want->care);
}

/* Whether it asks for one integer, which is `base`. */
static inline bool sunder_want_is_integer(const sunder_want *want)
{
    return sunder_want_is_pattern(want) && want->care == UINT64_MAX;
}

sunder_want sunder_want_equal(const sunder_type *type, sunder_value value);
/* One integer if the needle occurs just once. Returns false if it never does. */
bool sunder_want_place(sunder_string text, sunder_string needle, sunder_want *want);

bool sunder_want_accepts_other(const sunder_want *want, const sunder_type *type,
                               sunder_value value);

static inline bool sunder_want_accepts(const sunder_want *want, const sunder_type *type,
                                       sunder_value value)
{
    if (want->kind == SUNDER_WANT_NUMBER)
        return ((value.bits - want->base) & want->care) <= want->span;
    return want->kind == SUNDER_WANT_ANY || sunder_want_accepts_other(want, type, value);
}

uint64_t sunder_want_hash(const sunder_want *want, const sunder_type *type, uint64_t seed);

/* Roughly how many bits a program has to get right to meet it. */
double sunder_want_difficulty(const sunder_want *want, const sunder_type *type);
