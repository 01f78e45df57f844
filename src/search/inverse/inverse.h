/* Running primitives backwards.
 *
 * A way takes a primitive's arguments in some order. All but the last are picked from stored
 * values, and its inverse says which are worth picking. The last is the hole: any value that meets
 * the want for it must give a result that meets the want for the whole. An inverse may miss
 * solutions. */
#pragma once

#include "lang/term.h"
#include "search/inverse/want.h"

/* For what an inverse runs: the parts of a body that do not hold the hole, or a plug-in. */
#define SUNDER_INVERSE_STEPS (1 << 16)

/* On one example. */
typedef struct sunder_inversion {
    const sunder_want *result; /* never of the kind ANY */
    const sunder_type *type;   /* of the result */
    const sunder_value *known; /* the arguments picked so far, in the way's order */
    uint32_t step;             /* how many those are */
    const struct sunder_way *way;
    const sunder_primitive *primitive;
    sunder_arena *arena;
} sunder_inversion;

/* Gives the want for the next argument. Returns false if none will do. */
typedef bool sunder_inverse(const sunder_inversion *in, sunder_want *argument);

typedef struct sunder_way {
    const char *operation; /* the name of a built-in primitive */
    sunder_inverse *invert;
    uint8_t order[SUNDER_MAX_ARITY]; /* the positions of the arguments */
    int variant;                     /* for an inverse that serves several ways */
} sunder_way;

/* Each ends with an entry without an operation. */
extern const sunder_way sunder_number_ways[];
extern const sunder_way sunder_string_ways[];
extern const sunder_way sunder_list_ways[];
extern const sunder_way sunder_edit_ways[];

/* All of those, and then NULL. */
extern const sunder_way *const sunder_way_families[];

typedef SUNDER_VECTOR(sunder_way) sunder_ways;

/* Appends the ways of a primitive. A defined one gets them from its body. */
void sunder_ways_of(const sunder_primitive *primitive, sunder_ways *out);

/* Takes the other arguments from left to right. It has no inverse yet. */
sunder_way sunder_way_to(uint32_t hole, uint32_t arity);

/* The way to that hole which a plug-in gives its primitive. Returns false if there is none. */
bool sunder_import_way(const sunder_primitive *primitive, uint32_t hole, sunder_way *way);

static inline bool sunder_way_reaches(const sunder_way *way, const sunder_primitive *primitive,
                                      uint32_t hole)
{
    return primitive->commutative || way->order[primitive->arity - 1] == hole;
}

/* A call of which all arguments but one are known. Only inverses on lists need the types. */
typedef struct sunder_call_around {
    const sunder_primitive *primitive;
    uint32_t hole;
    sunder_value arguments[SUNDER_MAX_ARITY];
    const sunder_type *types[SUNDER_MAX_ARITY];
    const sunder_type *type; /* of the result */
} sunder_call_around;

/* Turns a want for the call into one for its hole, which the way reaches. False if none will do. */
bool sunder_invert_call(const sunder_way *way, const sunder_call_around *call, sunder_arena *arena,
                        sunder_want *want);

/* How often an input occurs in a term. */
uint32_t sunder_count_input(const sunder_term *term, uint32_t input);

/* For an inverse to end with. */
static inline bool sunder_ask(sunder_want *argument, sunder_want want)
{
    *argument = want;
    return true;
}
