/* Types: int, bool, string, bitvector(N), list(T), T -> U, variables such as t0, and the opaque
 * types of plug-ins. They never change once made. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "sunder/plugin.h"

/* How deep the text of a type may nest, counting arrows. */
#define SUNDER_MAX_TYPE_DEPTH 64

typedef enum sunder_type_kind {
    SUNDER_TYPE_INT,
    SUNDER_TYPE_BOOL,
    SUNDER_TYPE_LIST,
    SUNDER_TYPE_FUNCTION,
    SUNDER_TYPE_VARIABLE,
    SUNDER_TYPE_STRING,
    SUNDER_TYPE_BITVECTOR,
    SUNDER_TYPE_OPAQUE,
} sunder_type_kind;

typedef struct sunder_type {
    sunder_type_kind kind;
    uint32_t variable; /* variable: its number */
    /* One field, so that kind and width tell apart any two types without parts. */
    union {
        uint32_t width;  /* bit-vector: from 1 to 64 */
        uint32_t serial; /* opaque: its number in this process */
    };
    const struct sunder_type *element;   /* list */
    const struct sunder_type *parameter; /* function: curried, so one at a time */
    const struct sunder_type *result;    /* function */
    const sunder_plugin_type *opaque;
    const struct sunder_type *form; /* opaque: of what stands for a value in JSON */
} sunder_type;

extern const sunder_type sunder_int_type;
extern const sunder_type sunder_bool_type;
extern const sunder_type sunder_string_type;

/* Whether a value of this type is one number: an integer, a boolean or a bit-vector. */
static inline bool sunder_type_is_scalar(const sunder_type *type)
{
    return type->kind == SUNDER_TYPE_INT || type->kind == SUNDER_TYPE_BOOL ||
           type->kind == SUNDER_TYPE_BITVECTOR;
}

/* The bits that a bit-vector of that width may have set. */
static inline uint64_t sunder_width_mask(uint32_t width)
{
    return UINT64_MAX >> (64 - width);
}

const sunder_type *sunder_bitvector_type(sunder_arena *arena, uint32_t width);
const sunder_type *sunder_list_type(sunder_arena *arena, const sunder_type *element);
const sunder_type *sunder_function_type(sunder_arena *arena, const sunder_type *parameter,
                                        const sunder_type *result);
const sunder_type *sunder_variable_type(sunder_arena *arena, uint32_t variable);
const sunder_type *sunder_type_copy(sunder_arena *arena, const sunder_type *type);
bool sunder_type_equal(const sunder_type *a, const sunder_type *b);

/* For a -> b -> c: the arity is 2, parameter 1 is b, and the result is c. */
uint32_t sunder_type_arity(const sunder_type *type);
const sunder_type *sunder_type_parameter(const sunder_type *type, uint32_t index);
const sunder_type *sunder_type_result(const sunder_type *type);

/* How many letters, digits and underscores the text starts with. */
size_t sunder_type_name_length(const char *text);

/* Reads "list(int) -> (t0 -> bool) -> int". NULL on failure. */
const sunder_type *sunder_type_parse(sunder_arena *arena, const char *text, sunder_error *error);
void sunder_type_print(sunder_buffer *out, const sunder_type *type);
const char *sunder_type_text(sunder_arena *arena, const sunder_type *type);

void sunder_type_pack(sunder_buffer *out, const sunder_type *type);
const sunder_type *sunder_type_unpack(sunder_cursor *in, sunder_arena *arena);
