#include "lang/term.h"

#include <string.h>

void sunder_parameters_print(sunder_buffer *out, const sunder_term *lambda, uint32_t bound)
{
    sunder_buffer_text(out, "lambda (");
    for (uint32_t i = 0; i < lambda->parameters; i++)
        sunder_buffer_format(out, "%sx%u", i ? " " : "", bound + i);
    sunder_buffer_text(out, ")");
}

static void print_lambda(sunder_buffer *out, const sunder_term *term, uint32_t bound)
{
    sunder_buffer_text(out, "(");
    sunder_parameters_print(out, term, bound);
    sunder_buffer_text(out, " ");
    sunder_subterm_print(out, term->children[0], bound + term->parameters);
    sunder_buffer_text(out, ")");
}

static void print_let(sunder_buffer *out, const sunder_term *term, uint32_t bound)
{
    const uint32_t count = term->count - 1;
    sunder_buffer_text(out, "(let (");
    for (uint32_t i = 0; i < count; i++) {
        sunder_buffer_format(out, "%s(x%u ", i ? " " : "", bound + i);
        sunder_subterm_print(out, term->children[i], bound);
        sunder_buffer_text(out, ")");
    }
    sunder_buffer_text(out, ") ");
    sunder_subterm_print(out, term->children[count], bound + count);
    sunder_buffer_text(out, ")");
}

static void print_literal(sunder_buffer *out, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_STRING) {
        sunder_string_print(out, *value.string, false);
    } else if (type->kind == SUNDER_TYPE_BITVECTOR) {
        sunder_bitvector_print(out, type->width, value.bits);
    } else if (type->kind == SUNDER_TYPE_LIST) {
        sunder_buffer_text(out, "(list");
        for (size_t i = 0; i < value.list->length; i++) {
            sunder_buffer_text(out, " ");
            print_literal(out, type->element, value.list->items[i]);
        }
        sunder_buffer_text(out, ")");
    } else {
        sunder_value_print(out, type, value);
    }
}

/* Bound names are x0, x1, … from the outside in, so none hides another. */
void sunder_subterm_print(sunder_buffer *out, const sunder_term *term, uint32_t bound)
{
    if (term->spelling) {
        sunder_buffer_text(out, term->spelling);
        return;
    }
    switch (term->kind) {
    case SUNDER_TERM_LITERAL:
        print_literal(out, term->literal.type, term->literal.value);
        break;
    case SUNDER_TERM_INPUT:
        sunder_buffer_format(out, "var%u", term->index);
        break;
    case SUNDER_TERM_BOUND:
        sunder_buffer_format(out, "x%u", bound - 1 - term->index);
        break;
    case SUNDER_TERM_PRIMITIVE:
        sunder_buffer_text(out, term->primitive->name);
        break;
    case SUNDER_TERM_APPLY:
        for (uint32_t i = 0; i < term->count; i++) {
            sunder_buffer_text(out, i ? " " : "(");
            sunder_subterm_print(out, term->children[i], bound);
        }
        sunder_buffer_text(out, ")");
        break;
    case SUNDER_TERM_LAMBDA:
        print_lambda(out, term, bound);
        break;
    case SUNDER_TERM_LET:
        print_let(out, term, bound);
        break;
    }
}

void sunder_term_print(sunder_buffer *out, const sunder_term *term)
{
    sunder_subterm_print(out, term, 0);
}

static const sunder_primitive *copy_primitive(sunder_arena *arena, const sunder_primitive *old)
{
    if (old->body)
        return sunder_primitive_define(arena, old->name, old->type, old->arity,
                                       sunder_term_copy(arena, old->body));
    if (old->original)
        return sunder_primitive_instance(arena, old->original, old->name, old->type, old->sizes);
    return old;
}

const sunder_term *sunder_term_copy(sunder_arena *arena, const sunder_term *term)
{
    sunder_term *copy = sunder_arena_copy(arena, term, sizeof *term);
    if (term->spelling)
        copy->spelling = sunder_arena_string(arena, term->spelling, strlen(term->spelling));
    if (term->kind == SUNDER_TERM_PRIMITIVE)
        copy->primitive = copy_primitive(arena, term->primitive);
    if (term->kind == SUNDER_TERM_LITERAL) {
        copy->literal.type = sunder_type_copy(arena, term->literal.type);
        copy->literal.value = sunder_value_copy(arena, term->literal.type, term->literal.value);
    }
    const sunder_term **children = SUNDER_ARENA_NEW(arena, const sunder_term *, term->count);
    for (uint32_t i = 0; i < term->count; i++)
        children[i] = sunder_term_copy(arena, term->children[i]);
    copy->children = children;
    return copy;
}
