#include "search/lanes/forward.h"

static bool is_packed(const sunder_type *type)
{
    return type->kind == SUNDER_TYPE_LIST ? type->element->kind == SUNDER_TYPE_INT
                                          : sunder_type_is_scalar(type);
}

static const sunder_type *type_of(const sunder_primitive *primitive, sunder_arena *arena)
{
    sunder_error never;
    return sunder_type_parse(arena, primitive->type, &never);
}

static bool term_may_lengthen(const sunder_term *term, const sunder_tier *tier, bool hopeful,
                              sunder_arena *arena)
{
    if (term->kind == SUNDER_TERM_LITERAL)
        return term->literal.type->kind == SUNDER_TYPE_LIST;
    if (term->kind == SUNDER_TERM_PRIMITIVE)
        return sunder_may_lengthen(term->primitive, tier, hopeful, arena);
    for (uint32_t i = 0; i < term->count; i++)
        if (term_may_lengthen(term->children[i], tier, hopeful, arena))
            return true;
    return false;
}

/* One whose result is a type variable only hands on what it gets. */
bool sunder_may_lengthen(const sunder_primitive *primitive, const sunder_tier *tier, bool hopeful,
                         sunder_arena *arena)
{
    static const char *const harmless[] = {"map", "filter", "cdr", "empty"};
    const sunder_type *result = sunder_type_result(type_of(primitive, arena));
    if (result->kind != SUNDER_TYPE_LIST && (!primitive->body || sunder_type_is_scalar(result)))
        return false;
    if (primitive->body)
        return term_may_lengthen(primitive->body, tier, hopeful, arena);
    if (primitive->import)
        return !hopeful || !is_packed(result);
    for (size_t i = 0; i < SUNDER_LENGTH(harmless); i++)
        if (sunder_primitive_is(primitive, harmless[i]))
            return false;
    return !sunder_tier_find(tier, primitive);
}

const sunder_type *sunder_forward_signature(const sunder_primitive *primitive, sunder_arena *arena)
{
    const sunder_type *type = type_of(primitive, arena);
    for (uint32_t i = 0; i < sunder_type_arity(type); i++)
        if (!is_packed(sunder_type_parameter(type, i)))
            return NULL;
    return is_packed(sunder_type_result(type)) ? type : NULL;
}
