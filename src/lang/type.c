#include "lang/type.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lang/plugin/registry.h"

const sunder_type sunder_int_type = {.kind = SUNDER_TYPE_INT};
const sunder_type sunder_bool_type = {.kind = SUNDER_TYPE_BOOL};
const sunder_type sunder_string_type = {.kind = SUNDER_TYPE_STRING};

static const sunder_type *store(sunder_arena *arena, sunder_type type)
{
    return sunder_arena_copy(arena, &type, sizeof type);
}

const sunder_type *sunder_bitvector_type(sunder_arena *arena, uint32_t width)
{
    return store(arena, (sunder_type){.kind = SUNDER_TYPE_BITVECTOR, .width = width});
}

const sunder_type *sunder_list_type(sunder_arena *arena, const sunder_type *element)
{
    return store(arena, (sunder_type){.kind = SUNDER_TYPE_LIST, .element = element});
}

const sunder_type *sunder_function_type(sunder_arena *arena, const sunder_type *parameter,
                                        const sunder_type *result)
{
    return store(arena, (sunder_type){
                            .kind = SUNDER_TYPE_FUNCTION,
                            .parameter = parameter,
                            .result = result,
                        });
}

const sunder_type *sunder_variable_type(sunder_arena *arena, uint32_t variable)
{
    return store(arena, (sunder_type){.kind = SUNDER_TYPE_VARIABLE, .variable = variable});
}

const sunder_type *sunder_type_copy(sunder_arena *arena, const sunder_type *type)
{
    switch (type->kind) {
    case SUNDER_TYPE_INT:
        return &sunder_int_type;
    case SUNDER_TYPE_BOOL:
        return &sunder_bool_type;
    case SUNDER_TYPE_LIST:
        return sunder_list_type(arena, sunder_type_copy(arena, type->element));
    case SUNDER_TYPE_FUNCTION:
        return sunder_function_type(arena, sunder_type_copy(arena, type->parameter),
                                    sunder_type_copy(arena, type->result));
    default:
        return store(arena, *type);
    }
}

bool sunder_type_equal(const sunder_type *a, const sunder_type *b)
{
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case SUNDER_TYPE_LIST:
        return sunder_type_equal(a->element, b->element);
    case SUNDER_TYPE_FUNCTION:
        return sunder_type_equal(a->parameter, b->parameter) &&
               sunder_type_equal(a->result, b->result);
    case SUNDER_TYPE_VARIABLE:
        return a->variable == b->variable;
    case SUNDER_TYPE_BITVECTOR:
    case SUNDER_TYPE_OPAQUE:
        return a->width == b->width;
    default:
        return true;
    }
}

uint32_t sunder_type_arity(const sunder_type *type)
{
    uint32_t arity = 0;
    for (; type->kind == SUNDER_TYPE_FUNCTION; type = type->result)
        arity++;
    return arity;
}

const sunder_type *sunder_type_parameter(const sunder_type *type, uint32_t index)
{
    for (; index > 0; index--)
        type = type->result;
    assert(type->kind == SUNDER_TYPE_FUNCTION);
    return type->parameter;
}

const sunder_type *sunder_type_result(const sunder_type *type)
{
    while (type->kind == SUNDER_TYPE_FUNCTION)
        type = type->result;
    return type;
}

typedef struct parser {
    sunder_arena *arena;
    const char *text;
    const char *next;
    sunder_error *error;
} parser;

static void skip_space(parser *in)
{
    while (isspace((unsigned char)*in->next))
        in->next++;
}

static bool accept(parser *in, const char *token)
{
    skip_space(in);
    const size_t length = strlen(token);
    if (strncmp(in->next, token, length) != 0)
        return false;
    if (isalpha((unsigned char)*token) && isalnum((unsigned char)in->next[length]))
        return false;
    in->next += length;
    return true;
}

static const sunder_type *expected(parser *in, const char *what)
{
    sunder_fail_at(in->error, in->text, in->next, "expected %s", what);
    return NULL;
}

static const sunder_type *parse_type(parser *in, int depth);

static const sunder_type *parse_parenthesised(parser *in, int depth)
{
    if (!accept(in, "("))
        return expected(in, "'(', as in list(int)");
    const sunder_type *type = parse_type(in, depth + 1);
    return !type || accept(in, ")") ? type : expected(in, "')'");
}

static const sunder_type *parse_width(parser *in)
{
    char *end = NULL;
    const unsigned long width = accept(in, "(") ? strtoul(in->next, &end, 10) : 0;
    if (width < 1 || width > 64)
        return expected(in, "a width from 1 to 64, as in bitvector(32)");
    in->next = end;
    return accept(in, ")") ? sunder_bitvector_type(in->arena, (uint32_t)width)
                           : expected(in, "')'");
}

size_t sunder_type_name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

static const sunder_type *parse_operand(parser *in, int depth)
{
    skip_space(in);
    const size_t length = sunder_type_name_length(in->next);
    const sunder_type *opaque = sunder_opaque_type_find(in->next, length);
    if (opaque) {
        in->next += length;
        return opaque;
    }
    if (accept(in, "int"))
        return &sunder_int_type;
    if (accept(in, "bool"))
        return &sunder_bool_type;
    if (accept(in, "string"))
        return &sunder_string_type;
    if (accept(in, "bitvector"))
        return parse_width(in);
    if (accept(in, "list")) {
        const sunder_type *element = parse_parenthesised(in, depth);
        return element ? sunder_list_type(in->arena, element) : NULL;
    }
    if (in->next[0] == '(')
        return parse_parenthesised(in, depth);
    if (in->next[0] == 't' && isdigit((unsigned char)in->next[1])) {
        char *end = NULL;
        const unsigned long variable = strtoul(in->next + 1, &end, 10);
        if (variable > 99)
            return expected(in, "a type variable from t0 to t99");
        in->next = end;
        return sunder_variable_type(in->arena, (uint32_t)variable);
    }
    return expected(in, "a type such as int, bool or list(int), or one from a --plugin");
}

static const sunder_type *parse_type(parser *in, int depth)
{
    if (depth > SUNDER_MAX_TYPE_DEPTH) {
        sunder_fail_at(in->error, in->text, in->next, "the type nests deeper than the limit of %d",
                       SUNDER_MAX_TYPE_DEPTH);
        return NULL;
    }
    const sunder_type *type = parse_operand(in, depth);
    if (!type || !accept(in, "->"))
        return type;
    const sunder_type *result = parse_type(in, depth + 1);
    return result ? sunder_function_type(in->arena, type, result) : NULL;
}

const sunder_type *sunder_type_parse(sunder_arena *arena, const char *text, sunder_error *error)
{
    parser in = {arena, text, text, error};
    const sunder_type *type = parse_type(&in, 0);
    return type && *in.next ? expected(&in, "'->' or the end of the type") : type;
}

void sunder_type_print(sunder_buffer *out, const sunder_type *type)
{
    switch (type->kind) {
    case SUNDER_TYPE_INT:
        sunder_buffer_text(out, "int");
        break;
    case SUNDER_TYPE_BOOL:
        sunder_buffer_text(out, "bool");
        break;
    case SUNDER_TYPE_STRING:
        sunder_buffer_text(out, "string");
        break;
    case SUNDER_TYPE_BITVECTOR:
        sunder_buffer_format(out, "bitvector(%u)", type->width);
        break;
    case SUNDER_TYPE_LIST:
        sunder_buffer_text(out, "list(");
        sunder_type_print(out, type->element);
        sunder_buffer_text(out, ")");
        break;
    case SUNDER_TYPE_FUNCTION: {
        const bool nested = type->parameter->kind == SUNDER_TYPE_FUNCTION;
        sunder_buffer_text(out, nested ? "(" : "");
        sunder_type_print(out, type->parameter);
        sunder_buffer_text(out, nested ? ") -> " : " -> ");
        sunder_type_print(out, type->result);
        break;
    }
    case SUNDER_TYPE_VARIABLE:
        sunder_buffer_format(out, "t%u", type->variable);
        break;
    case SUNDER_TYPE_OPAQUE:
        sunder_buffer_text(out, type->opaque->name);
        break;
    }
}

const char *sunder_type_text(sunder_arena *arena, const sunder_type *type)
{
    sunder_buffer out = {0};
    sunder_type_print(&out, type);
    return sunder_buffer_finish(&out, arena);
}

void sunder_type_pack(sunder_buffer *out, const sunder_type *type)
{
    sunder_pack_word(out, type->kind);
    if (type->kind == SUNDER_TYPE_LIST) {
        sunder_type_pack(out, type->element);
    } else if (type->kind == SUNDER_TYPE_FUNCTION) {
        sunder_type_pack(out, type->parameter);
        sunder_type_pack(out, type->result);
    } else if (type->kind == SUNDER_TYPE_VARIABLE) {
        sunder_pack_word(out, type->variable);
    } else if (type->kind == SUNDER_TYPE_BITVECTOR) {
        sunder_pack_word(out, type->width);
    } else if (type->kind == SUNDER_TYPE_OPAQUE) {
        sunder_pack_string(out, type->opaque->name);
    }
}

const sunder_type *sunder_type_unpack(sunder_cursor *in, sunder_arena *arena)
{
    switch (sunder_unpack_word(in)) {
    case SUNDER_TYPE_INT:
        return &sunder_int_type;
    case SUNDER_TYPE_BOOL:
        return &sunder_bool_type;
    case SUNDER_TYPE_STRING:
        return &sunder_string_type;
    case SUNDER_TYPE_BITVECTOR:
        return sunder_bitvector_type(arena, (uint32_t)sunder_unpack_word(in));
    case SUNDER_TYPE_LIST:
        return sunder_list_type(arena, sunder_type_unpack(in, arena));
    case SUNDER_TYPE_FUNCTION: {
        const sunder_type *parameter = sunder_type_unpack(in, arena);
        return sunder_function_type(arena, parameter, sunder_type_unpack(in, arena));
    }
    case SUNDER_TYPE_OPAQUE: {
        const char *name = sunder_unpack_string(in);
        return sunder_opaque_type_find(name, strlen(name));
    }
    default:
        return sunder_variable_type(arena, (uint32_t)sunder_unpack_word(in));
    }
}
