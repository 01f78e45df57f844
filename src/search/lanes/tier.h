/* Values of many programs side by side, one program in each lane.
 *
 * A row holds one number of every lane. A column holds what every lane gives on one example: one
 * row for a scalar; for a packed list, a row of lengths and then `capacity` rows of items, which
 * are zero past a lane's length. A block is the columns of all examples, back to back. No
 * operation moves anything between lanes, so every one of them is a loop that vectorises.
 *
 * A tier is one way to store a lane: packed into 16, 32 or 64 bits, or boxed as a sunder_value.
 * A bit-vector fills the low bits of a lane that is wide enough, and never changes tiers. */
#pragma once

#include "grammar/grammar.h"

#define SUNDER_LANES 32

/* A bit for each lane. */
typedef uint32_t sunder_mask;
#define SUNDER_ALL_LANES UINT32_MAX

#define SUNDER_EACH_LANE_IN(lane, mask)                                      \
    for (uint32_t lane##_left = (mask), lane = 0;                            \
         lane##_left && (lane = (uint32_t)__builtin_ctz(lane##_left), true); \
         lane##_left &= lane##_left - 1)

static inline uint32_t sunder_mask_count(sunder_mask mask)
{
    mask -= (mask >> 1) & 0x55555555;
    mask = (mask & 0x33333333) + ((mask >> 2) & 0x33333333);
    return (((mask + (mask >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24;
}

static inline sunder_mask sunder_lanes_below(uint64_t count)
{
    return count < SUNDER_LANES ? ((sunder_mask)1 << count) - 1 : SUNDER_ALL_LANES;
}

/* The lowest `count` lanes of a mask. */
static inline sunder_mask sunder_mask_take(sunder_mask mask, uint64_t count)
{
    if (count >= sunder_mask_count(mask))
        return mask;
    sunder_mask rest = mask;
    while (count--)
        rest &= rest - 1;
    return mask ^ rest;
}

/* Whether the rule can hide an undefined argument. */
static inline bool sunder_rule_is_guard(const sunder_rule *rule)
{
    return rule->arity == 3 && rule->head->primitive->conditional;
}

typedef struct sunder_operands {
    const void *arguments[SUNDER_MAX_ARITY]; /* columns */
    const sunder_type *type;                 /* of the result */
    sunder_value leaf;                       /* the value of an input or a literal */

    const struct sunder_recipe *recipe;

    /* Packed tiers. */
    uint32_t capacity;
    bool peek;     /* of a list, only the length and the first item are wanted */
    void *scratch; /* a column */

    /* The boxed tier, and a packed one's `forward`. */
    const sunder_rule *rule;
    sunder_mask live;
    const void *wanted;    /* NULL, or a target: lanes that miss it may come out undefined */
    sunder_machine budget; /* of each lane */
    bool *starved;         /* set if one runs out of it */
    bool *outgrown;        /* set if a list exceeds `capacity`; its lane comes out undefined */
} sunder_operands;

typedef struct sunder_faults {
    sunder_mask undefined;
    sunder_mask overflow; /* these lanes hold the true result only modulo 2^bits */
} sunder_faults;

/* Applies one rule on one example. */
typedef sunder_faults sunder_kernel(void *result, const sunder_operands *operands);

typedef struct sunder_named_kernel {
    const char *primitive;
    sunder_kernel *kernel;
    bool scalar; /* it reads one row of each argument, and writes one */
    bool total;  /* it has no faults */
} sunder_named_kernel;

#define SUNDER_KERNEL_FAMILIES 3

/* Those of `lanes` in which an operation on boxed columns may give `wanted`. */
typedef sunder_mask sunder_screen(const sunder_operands *in, sunder_value wanted,
                                  sunder_mask lanes);

/* How one tier runs one primitive. */
typedef struct sunder_recipe {
    sunder_kernel *kernel; /* NULL if it cannot */
    sunder_sizes sizes;
    const struct sunder_routine *routine; /* of a defined primitive */
    const sunder_type *signature;         /* for a tier's `forward` */
    sunder_kernel *on_numbers;            /* boxed: a scalar kernel for 64 bits, if there is one */
    sunder_screen *screen;                /* boxed; or NULL */
    const struct sunder_form *form;       /* of a lambda, and under one */
} sunder_recipe;

/* Some rows of a block. */
typedef struct sunder_rows {
    void *start;
    uint32_t count;
    uint32_t bits; /* of their tier */
} sunder_rows;

typedef struct sunder_tier {
    uint32_t bits; /* 0 for boxed */
    size_t row_size;

    sunder_kernel *leaf;
    /* Each ends with an entry without a name. Every packed tier has the same. */
    const sunder_named_kernel *families[SUNDER_KERNEL_FAMILIES];
    /* Packed: for the primitives that no family has, and for those with a slice kernel. */
    sunder_kernel *forward;
    sunder_kernel *slice;
    /* Boxed: for the primitives that no family has. */
    sunder_kernel *any_primitive;
    /* Boxed: for lambdas, bound names, and primitives under a lambda. */
    sunder_kernel *any_form;

    /* Copies one lane to every lane of `to`. */
    void (*splat)(void *to, sunder_rows from, uint32_t lane);
    /* Copies `lanes` to those of `to` from `first` on. May move lanes down within a block. */
    void (*gather)(void *to, uint32_t first, sunder_rows from, sunder_mask lanes);
    /* Those of `lanes` that are the same in both. */
    sunder_mask (*match)(sunder_rows column, const void *target, const sunder_type *type,
                         sunder_mask lanes);
    /* The same for a value in every packed tier. `keys` has a random word for each row. */
    void (*hash)(sunder_rows block, const sunder_type *type, const uint64_t *keys,
                 sunder_mask lanes, uint64_t *hashes);
    /* Packed: the lanes with a number that needs more than `bits`. */
    sunder_mask (*exceed)(sunder_rows block, uint32_t bits);
    /* Some lanes of a column as plain values, back to back, which may point into `arena`. Returns
     * those that are defined. Not for a column under a lambda. */
    sunder_mask (*unbox)(sunder_rows column, const sunder_type *type, sunder_mask lanes,
                         sunder_arena *arena, sunder_value *values);
    /* Boxed: moves what the lanes point to in `fresh` into `arena`. */
    void (*keep)(sunder_rows block, const sunder_type *type, sunder_mask lanes,
                 const sunder_arena *fresh, sunder_arena *arena);
} sunder_tier;
