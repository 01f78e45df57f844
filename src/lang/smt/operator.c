/* From an operator's name and the types of its arguments to a primitive. */
#include <string.h>

#include "lang/smt.h"
#include "lang/smt/names.h"
#include "lang/term.h"

enum {
    MAX_WIDTH = 64
};

/* One use of an operator, under one of its meanings. */
typedef struct operator_use {
    sunder_arena *arena;
    const char *spelling;
    const uint32_t *indices;
    const sunder_type *const *types;
    uint32_t count;
    const sunder_smt_name *meaning;
    const sunder_primitive *operation;
    const sunder_type *signature;
    sunder_error *error;
} operator_use;

/* A part of the body of a defined primitive. `term` is NULL after an error. */
typedef struct typed_term {
    const sunder_term *term;
    const sunder_type *type;
} typed_term;

static const char *spell(sunder_arena *arena, const char *name, const uint32_t *indices,
                         uint32_t count)
{
    sunder_buffer text = {0};
    sunder_buffer_format(&text, count ? "(_ %s" : "%s", name);
    for (uint32_t i = 0; i < count; i++)
        sunder_buffer_format(&text, " %u%s", indices[i], i + 1 == count ? ")" : "");
    return sunder_buffer_finish(&text, arena);
}

/* The types as SMT-LIB writes them, in parentheses. */
static const char *spell_sorts(const operator_use *use)
{
    sunder_buffer text = {0};
    sunder_buffer_text(&text, "(");
    for (uint32_t i = 0; i < use->count; i++) {
        const sunder_type *type = use->types[i];
        sunder_buffer_text(&text, i ? " " : "");
        if (type->kind == SUNDER_TYPE_BITVECTOR)
            sunder_buffer_format(&text, "(_ BitVec %u)", type->width);
        else if (type->kind == SUNDER_TYPE_STRING)
            sunder_buffer_text(&text, "String");
        else
            sunder_buffer_text(&text, type->kind == SUNDER_TYPE_BOOL ? "Bool" : "Int");
    }
    sunder_buffer_text(&text, ")");
    return sunder_buffer_finish(&text, use->arena);
}

static const char *type_text(sunder_arena *arena, const sunder_type *const *parameters,
                             uint32_t count, const sunder_type *type)
{
    while (count-- > 0)
        type = sunder_function_type(arena, parameters[count], type);
    return sunder_type_text(arena, type);
}

/* Whether the arguments have the types in the signature. */
static bool fits(const operator_use *use)
{
    const uint32_t arity = sunder_type_arity(use->signature);
    const sunder_smt_form form = use->meaning->form;
    if (use->count < (form == SUNDER_SMT_LIST ? 1 : arity) ||
        (form == SUNDER_SMT_FIXED && use->count > arity))
        return false;
    const sunder_type *t0 = NULL;
    for (uint32_t i = 0; i < use->count; i++) {
        const sunder_type *given = use->types[i];
        const sunder_type *wanted = sunder_type_parameter(use->signature, SUNDER_MIN(i, arity - 1));
        if (wanted->kind == SUNDER_TYPE_VARIABLE) {
            if (use->operation->sized && given->kind != SUNDER_TYPE_BITVECTOR)
                return false;
            if (wanted->variable != 0)
                continue;
            wanted = t0 = t0 ? t0 : given;
        }
        if (!sunder_type_equal(wanted, given))
            return false;
    }
    return true;
}

static bool is(const operator_use *use, const char *operation)
{
    return strcmp(use->operation->name, operation) == 0;
}

/* The width of a result of type t2, given those of the first and last argument; 0 if the indices
 * make no sense. */
static uint64_t result_width(const operator_use *use, uint64_t first, uint64_t last)
{
    if (is(use, "concat"))
        return first + last;
    const uint64_t index = use->indices[0];
    if (is(use, "extract"))
        return index < first && use->indices[1] <= index ? index - use->indices[1] + 1 : 0;
    if (is(use, "zero_extend") || is(use, "sign_extend"))
        return first + index;
    if (is(use, "repeat"))
        return first * index;
    return is(use, "int2bv") ? index : first;
}

static sunder_sizes sizes_of(const operator_use *use, uint32_t first, uint32_t last)
{
    sunder_sizes sizes = {.width = (uint8_t)first};
    for (uint32_t i = 0; i < use->meaning->index_count; i++)
        sizes.indices[i] = (uint8_t)use->indices[i];
    if (is(use, "concat"))
        sizes.indices[0] = (uint8_t)last;
    else if (is(use, "rotate_left") || is(use, "rotate_right"))
        sizes.indices[0] = (uint8_t)(use->indices[0] % first);
    else if (is(use, "int2bv"))
        sizes.width = sizes.indices[0];
    return sizes;
}

static const sunder_type *bad_indices(const operator_use *use)
{
    sunder_fail(use->error, "'%s' has an index out of range for arguments of sorts %s",
                use->spelling, spell_sorts(use));
    return NULL;
}

static const sunder_type *result_of(const operator_use *use, const sunder_type *first,
                                    const sunder_type *last)
{
    const sunder_type *type = sunder_type_result(use->signature);
    if (type->kind != SUNDER_TYPE_VARIABLE)
        return type;
    if (type->variable == 0)
        return last;
    const uint64_t width = result_width(use, first->width, last->width);
    if (width == 0)
        return bad_indices(use);
    if (width <= MAX_WIDTH)
        return sunder_bitvector_type(use->arena, (uint32_t)width);
    sunder_fail(use->error, "'%s' makes a bit-vector of %llu bits; at most %d are supported",
                use->spelling, (unsigned long long)width, MAX_WIDTH);
    return NULL;
}

/* The operation on just as many arguments as it takes. */
static const sunder_primitive *instantiate(const operator_use *use, const sunder_type *const *types,
                                           const sunder_type **result)
{
    const uint32_t arity = use->operation->arity;
    const sunder_type *first = types[0];
    const sunder_type *last = types[arity - 1];
    *result = result_of(use, first, last);
    if (!*result)
        return NULL;
    return sunder_primitive_instance(use->arena, use->operation, use->spelling,
                                     type_text(use->arena, types, arity, *result),
                                     sizes_of(use, first->width, last->width));
}

static const sunder_term *store(sunder_arena *arena, sunder_term term)
{
    return sunder_arena_copy(arena, &term, sizeof term);
}

static const sunder_term *call(sunder_arena *arena, const sunder_primitive *primitive,
                               const sunder_term *a, const sunder_term *b)
{
    if (!primitive)
        return NULL;
    const sunder_term head = {.kind = SUNDER_TERM_PRIMITIVE, .primitive = primitive};
    const sunder_term *children[] = {store(arena, head), a, b};
    const sunder_term *const *kept = sunder_arena_copy(arena, children, sizeof children);
    return store(arena, (sunder_term){.kind = SUNDER_TERM_APPLY, .count = 3, .children = kept});
}

static typed_term argument(const operator_use *use, uint32_t index)
{
    const sunder_term input = {.kind = SUNDER_TERM_INPUT, .index = index};
    return (typed_term){store(use->arena, input), use->types[index]};
}

static typed_term combine(const operator_use *use, typed_term a, typed_term b)
{
    const sunder_type *types[] = {a.type, b.type};
    const sunder_type *result = NULL;
    const sunder_primitive *primitive = instantiate(use, types, &result);
    return (typed_term){call(use->arena, primitive, a.term, b.term), result};
}

static typed_term fold_left(const operator_use *use)
{
    typed_term all = argument(use, 0);
    for (uint32_t i = 1; all.term && i < use->count; i++)
        all = combine(use, all, argument(use, i));
    return all;
}

static typed_term fold_right(const operator_use *use)
{
    typed_term all = argument(use, use->count - 1);
    for (uint32_t i = use->count - 1; i-- > 0;)
        all = combine(use, argument(use, i), all);
    return all;
}

/* The relation holds between all arguments that lie at most `reach` apart. */
static typed_term relate(const operator_use *use, uint32_t reach)
{
    const sunder_term *all = NULL;
    for (uint32_t i = 0; i < use->count; i++)
        for (uint32_t j = i + 1; j < use->count && j <= i + reach; j++) {
            const sunder_term *pair = combine(use, argument(use, i), argument(use, j)).term;
            all = all ? call(use->arena, sunder_primitive_find("and"), all, pair) : pair;
        }
    return (typed_term){all, &sunder_bool_type};
}

/* The index comes first, as an integer. */
static typed_term apply_to_index(const operator_use *use)
{
    if (use->indices[0] == 0)
        return (typed_term){NULL, bad_indices(use)};
    const sunder_term index = {.kind = SUNDER_TERM_LITERAL,
                               .literal = {&sunder_int_type, {use->indices[0]}}};
    return (typed_term){
        call(use->arena, use->operation, store(use->arena, index), argument(use, 0).term),
        sunder_type_result(use->signature)};
}

static typed_term expand(const operator_use *use)
{
    switch (use->meaning->form) {
    case SUNDER_SMT_LEFT:
    case SUNDER_SMT_LIST:
        return fold_left(use);
    case SUNDER_SMT_RIGHT:
        return fold_right(use);
    case SUNDER_SMT_CHAIN:
        return relate(use, 1);
    case SUNDER_SMT_PAIRWISE:
        return relate(use, use->count);
    default:
        return apply_to_index(use);
    }
}

static const sunder_primitive *make(const operator_use *use, const sunder_type **result)
{
    if (use->count == use->operation->arity)
        return instantiate(use, use->types, result);
    const typed_term body = expand(use);
    if (!body.term)
        return NULL;
    *result = body.type;
    return sunder_primitive_define(use->arena, use->spelling,
                                   type_text(use->arena, use->types, use->count, body.type),
                                   use->count, body.term);
}

static bool is_usable(const operator_use *use, const char *name, uint32_t index_count)
{
    const char *theory = sunder_smt_unsupported_theory(name);
    if (theory)
        return sunder_fail(use->error, "'%s' is an operator on %s, which are not supported",
                           use->spelling, theory);
    if (!use->meaning)
        return sunder_fail(use->error, "unknown operator '%s'", use->spelling);
    const uint32_t wanted = use->meaning->index_count;
    if (index_count != wanted)
        return sunder_fail(use->error, "'%s' takes %u %s, not %u", name, wanted,
                           wanted == 1 ? "index" : "indices", index_count);
    if (use->count > SUNDER_MAX_ARITY)
        return sunder_fail(use->error, "'%s' has %u arguments; at most %d are supported",
                           use->spelling, use->count, SUNDER_MAX_ARITY);
    return true;
}

const sunder_primitive *sunder_smt_operator(sunder_arena *arena, const char *name,
                                            const uint32_t *indices, uint32_t index_count,
                                            const sunder_type *const *argument_types,
                                            uint32_t count, const sunder_type **result_type,
                                            sunder_error *error)
{
    operator_use use = {
        .arena = arena,
        .spelling = spell(arena, name, indices, index_count),
        .indices = indices,
        .types = argument_types,
        .count = count,
        .meaning = sunder_smt_next_meaning(name, NULL),
        .error = error,
    };
    if (!is_usable(&use, name, index_count))
        return NULL;
    for (; use.meaning; use.meaning = sunder_smt_next_meaning(name, use.meaning)) {
        const sunder_smt_name *meaning = use.meaning;
        use.operation = sunder_primitive_find(meaning->operation ? meaning->operation : name);
        use.signature =
            sunder_type_parse(arena, meaning->type ? meaning->type : use.operation->type, error);
        if (fits(&use))
            return make(&use, result_type);
    }
    sunder_fail(error, "'%s' does not take arguments of sorts %s", use.spelling, spell_sorts(&use));
    return NULL;
}
