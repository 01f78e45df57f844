#include "lang/parse.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BOUND_NAMES = 1000
};

typedef struct parser {
    sunder_arena *arena;
    sunder_listing *source;
    SUNDER_VECTOR(const char *) names; /* that are bound here, the nearest last */
    sunder_error *error;
} parser;

#define FAIL(in, expression, ...) \
    (sunder_fail_at((in)->error, (in)->source->text, (expression)->place, __VA_ARGS__), NULL)

static const sunder_term *store(sunder_arena *arena, sunder_term term)
{
    return sunder_arena_copy(arena, &term, sizeof term);
}

static bool is_digits(const char *text)
{
    return *text && text[strspn(text, "0123456789")] == '\0';
}

static bool is_numeral(const char *text)
{
    return is_digits(text + (*text == '-'));
}

static bool is_input(const char *name)
{
    return strncmp(name, "var", 3) == 0 && is_digits(name + 3) && strlen(name + 3) < 10;
}

bool sunder_is_name(const sunder_expression *word)
{
    static const char *const reserved[] = {"lambda", "let", "list", "true", "false", ":"};
    const char *name = word->atom;
    if (!name || is_numeral(name) || strchr("\"#", *name))
        return false;
    for (size_t i = 0; i < SUNDER_LENGTH(reserved); i++)
        if (strcmp(name, reserved[i]) == 0)
            return false;
    return true;
}

static const sunder_term *literal(sunder_arena *arena, const sunder_type *type, sunder_value value)
{
    return store(arena, (sunder_term){.kind = SUNDER_TERM_LITERAL, .literal = {type, value}});
}

static const sunder_term *string_literal(sunder_arena *arena, const char *text)
{
    const sunder_value value = {.string = sunder_string_parse(arena, text)};
    return value.string ? literal(arena, &sunder_string_type, value) : NULL;
}

static const sunder_term *bitvector_literal(sunder_arena *arena, const char *text)
{
    const bool hex = text[1] == 'x';
    const size_t digits = strspn(text + 2, hex ? "0123456789abcdefABCDEF" : "01");
    const size_t width = hex ? 4 * digits : digits;
    if (text[2 + digits] || width < 1 || width > 64)
        return NULL;
    return literal(arena, sunder_bitvector_type(arena, (uint32_t)width),
                   (sunder_value){.bits = strtoull(text + 2, NULL, hex ? 16 : 2)});
}

const sunder_term *sunder_term_named(sunder_arena *arena, const char *name)
{
    if (name[0] == '"')
        return string_literal(arena, name);
    if (name[0] == '#' && (name[1] == 'x' || name[1] == 'b'))
        return bitvector_literal(arena, name);
    if (is_numeral(name)) {
        errno = 0;
        const int64_t integer = strtoll(name, NULL, 10);
        return errno ? NULL : literal(arena, &sunder_int_type, (sunder_value){integer});
    }
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)
        return literal(arena, &sunder_bool_type, (sunder_value){*name == 't'});
    const sunder_primitive *primitive = sunder_primitive_find(name);
    if (!primitive || primitive->sized)
        return NULL;
    return store(arena, (sunder_term){.kind = SUNDER_TERM_PRIMITIVE, .primitive = primitive});
}

const sunder_term *sunder_vocabulary_term(const sunder_vocabulary *vocabulary, sunder_arena *arena,
                                          const char *name)
{
    for (size_t i = 0; vocabulary && i < vocabulary->count; i++)
        if (strcmp(vocabulary->items[i]->name, name) == 0)
            return store(arena, (sunder_term){.kind = SUNDER_TERM_PRIMITIVE,
                                              .primitive = vocabulary->items[i]});
    return sunder_term_named(arena, name);
}

static const sunder_term *parse_atom(parser *in, const sunder_expression *expression)
{
    const char *name = expression->atom;
    for (uint32_t i = 0; i < in->names.count; i++)
        if (strcmp(in->names.items[in->names.count - 1 - i], name) == 0)
            return store(in->arena, (sunder_term){.kind = SUNDER_TERM_BOUND, .index = i});
    const sunder_listing *source = in->source;
    for (uint32_t i = 0; i < source->parameter_count; i++)
        if (strcmp(source->parameters[i].atom, name) == 0)
            return store(in->arena, (sunder_term){.kind = SUNDER_TERM_INPUT, .index = i});
    if (!source->parameters && is_input(name)) {
        const uint32_t index = (uint32_t)strtoul(name + 3, NULL, 10);
        return store(in->arena, (sunder_term){.kind = SUNDER_TERM_INPUT, .index = index});
    }
    const sunder_term *term = sunder_vocabulary_term(source->vocabulary, in->arena, name);
    if (term)
        return term;
    if (is_numeral(name))
        return FAIL(in, expression, "%.60s does not fit in 64 bits", name);
    if (*name == '[')
        return FAIL(in, expression, "a list is written (list 1 2) here");
    if (sunder_primitive_find(name))
        return FAIL(in, expression, SUNDER_SIZED_MESSAGE, name);
    return FAIL(in, expression, "unknown name '%s'%s", name,
                source->parameters ? "; a definition sees its parameters and earlier definitions"
                                   : "");
}

static bool bind(parser *in, const sunder_expression *name)
{
    if (!sunder_is_name(name))
        return FAIL(in, name, "expected a name to bind, such as x");
    if (in->names.count == MAX_BOUND_NAMES)
        return FAIL(in, name, "more than the limit of %d names are bound here", MAX_BOUND_NAMES);
    SUNDER_PUSH(&in->names, name->atom);
    return true;
}

static const sunder_term *parse_term(parser *in, const sunder_expression *expression);

/* Completes a lambda or a let, whose last child is the body, and forgets the names it bound. */
static const sunder_term *parse_body(parser *in, const sunder_expression *form, sunder_term term,
                                     const sunder_term **children)
{
    const sunder_term *body = parse_term(in, &form->items[2]);
    in->names.count -= form->items[1].count;
    children[term.count - 1] = body;
    term.children = children;
    return body ? store(in->arena, term) : NULL;
}

static const sunder_term *parse_lambda(parser *in, const sunder_expression *form)
{
    if (form->count != 3 || form->items[1].count == 0)
        return FAIL(in, form, "expected (lambda (x ...) body)");
    const sunder_expression *names = &form->items[1];
    if (names->count > SUNDER_MAX_ARITY)
        return FAIL(in, names, "a lambda takes at most %d parameters", SUNDER_MAX_ARITY);
    for (size_t i = 0; i < names->count; i++)
        if (!bind(in, &names->items[i]))
            return NULL;
    const sunder_term term = {SUNDER_TERM_LAMBDA, 1, .parameters = (uint32_t)names->count};
    return parse_body(in, form, term, SUNDER_ARENA_NEW(in->arena, const sunder_term *, 1));
}

static const sunder_term *parse_let(parser *in, const sunder_expression *form)
{
    if (form->count != 3 || form->items[1].count == 0)
        return FAIL(in, form, "expected (let ((x term) ...) body)");
    const sunder_expression *pairs = form->items[1].items;
    const uint32_t count = (uint32_t)form->items[1].count;
    const sunder_term **children = SUNDER_ARENA_NEW(in->arena, const sunder_term *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        if (pairs[i].count != 2)
            return FAIL(in, &pairs[i], "expected a name and its term, as in (let ((x term)) body)");
        children[i] = parse_term(in, &pairs[i].items[1]);
        if (!children[i])
            return NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!bind(in, &pairs[i].items[0]))
            return NULL;
    const sunder_term term = {.kind = SUNDER_TERM_LET, .count = count + 1};
    return parse_body(in, form, term, children);
}

static const sunder_term *parse_application(parser *in, const sunder_expression *form)
{
    if (form->count < 2)
        return FAIL(in, form, "expected a function and its arguments in the parentheses");
    const sunder_term **children = SUNDER_ARENA_NEW(in->arena, const sunder_term *, form->count);
    for (size_t i = 0; i < form->count; i++) {
        children[i] = parse_term(in, &form->items[i]);
        if (!children[i])
            return NULL;
    }
    const sunder_term *call = store(
        in->arena, (sunder_term){SUNDER_TERM_APPLY, (uint32_t)form->count, .children = children});
    SUNDER_PUSH(&in->source->calls, (struct sunder_written_call){call, form});
    return call;
}

/* The type that fits both, where a variable is the items of an empty list. NULL if none does. */
static const sunder_type *common_type(sunder_arena *arena, const sunder_type *a,
                                      const sunder_type *b)
{
    if (a->kind == SUNDER_TYPE_VARIABLE || b->kind == SUNDER_TYPE_VARIABLE)
        return a->kind == SUNDER_TYPE_VARIABLE ? b : a;
    if (a->kind != SUNDER_TYPE_LIST || b->kind != SUNDER_TYPE_LIST)
        return sunder_type_equal(a, b) ? a : NULL;
    const sunder_type *element = common_type(arena, a->element, b->element);
    return element ? sunder_list_type(arena, element) : NULL;
}

static const sunder_term *parse_items(parser *in, const sunder_expression *form, int depth)
{
    if (depth == SUNDER_MAX_TYPE_DEPTH)
        return FAIL(in, form, "lists nest deeper than the limit of %d", SUNDER_MAX_TYPE_DEPTH);
    sunder_value value;
    sunder_value *items = sunder_list_new(in->arena, form->count - 1, &value);
    const sunder_type *element = sunder_variable_type(in->arena, 0);
    for (size_t i = 1; i < form->count; i++) {
        const sunder_expression *written = &form->items[i];
        const sunder_term *item = sunder_expression_starts_with(written, "list")
                                      ? parse_items(in, written, depth + 1)
                                      : parse_term(in, written);
        if (!item)
            return NULL;
        if (item->kind != SUNDER_TERM_LITERAL)
            return FAIL(in, written, "(list ...) holds only constants; cons builds other lists");
        element = common_type(in->arena, element, item->literal.type);
        if (!element)
            return FAIL(in, written, "this item's type differs from that of the ones before it");
        items[i - 1] = item->literal.value;
    }
    return literal(in->arena, sunder_list_type(in->arena, element), value);
}

static const sunder_term *parse_list(parser *in, const sunder_expression *form)
{
    const sunder_term *list = parse_items(in, form, 0);
    if (!list)
        return NULL;
    const sunder_type *type = list->literal.type;
    while (type->kind == SUNDER_TYPE_LIST)
        type = type->element;
    if (type->kind == SUNDER_TYPE_VARIABLE)
        return FAIL(in, form, "no item shows this list's type; the empty list is written empty");
    return list;
}

static const sunder_term *parse_term(parser *in, const sunder_expression *expression)
{
    if (expression->atom)
        return parse_atom(in, expression);
    if (sunder_expression_starts_with(expression, "lambda"))
        return parse_lambda(in, expression);
    if (sunder_expression_starts_with(expression, "let"))
        return parse_let(in, expression);
    if (sunder_expression_starts_with(expression, "list"))
        return parse_list(in, expression);
    return parse_application(in, expression);
}

const sunder_term *sunder_term_read(sunder_arena *arena, sunder_listing *source,
                                    const sunder_expression *expression, sunder_error *error)
{
    parser in = {.arena = arena, .source = source, .error = error};
    const sunder_term *term = parse_term(&in, expression);
    free(in.names.items);
    return term;
}

const sunder_term *sunder_program_read(sunder_arena *arena, sunder_listing *source,
                                       sunder_error *error)
{
    const parser in = {.source = source, .error = error};
    sunder_expression all;
    if (!sunder_expression_read(arena, source->text, &all, error))
        return NULL;
    if (all.count == 0)
        return FAIL(&in, &all, "expected a program, such as (SORT var0)");
    if (all.count > 1)
        return FAIL(&in, &all.items[1], "text after the program; a call is written (f x y)");
    return sunder_term_read(arena, source, &all.items[0], error);
}

const sunder_term *sunder_term_parse(sunder_arena *arena, const char *text, sunder_error *error)
{
    sunder_listing source = {.text = text};
    const sunder_term *term = sunder_program_read(arena, &source, error);
    free(source.calls.items);
    return term;
}
