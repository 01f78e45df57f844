#include "task/sygus/terms.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/allowance.h"
#include "lang/interpret.h"
#include "lang/smt.h"

enum {
    MAX_INDICES = 2,
    /* For all the values in a file, which macros could otherwise blow up. */
    MAX_STEPS = 32 << 20,
};

/* Names bound by lets, the nearest first, and then the parameters. */
typedef struct binding {
    const sunder_expression *name;
    sunder_typed_term meaning;
    const struct binding *outer;
} binding;

static bool is_numeral(const char *text)
{
    return text && *text && text[strspn(text, "0123456789")] == '\0';
}

static bool is_negation(const sunder_expression *expression)
{
    return expression->count == 2 && sunder_expression_starts_with(expression, "-") &&
           is_numeral(expression->items[1].atom);
}

static bool is_indexed_vector(const sunder_expression *expression)
{
    if (expression->count != 3 || !sunder_expression_starts_with(expression, "_"))
        return false;
    const char *name = expression->items[1].atom;
    return name && strncmp(name, "bv", 2) == 0 && is_numeral(name + 2);
}

bool sunder_is_literal(const sunder_expression *expression)
{
    const char *atom = expression->atom;
    if (!atom)
        return is_negation(expression) || is_indexed_vector(expression);
    return *atom == '"' || *atom == '#' || isdigit((unsigned char)atom[*atom == '-']) ||
           strcmp(atom, "true") == 0 || strcmp(atom, "false") == 0;
}

sunder_typed_term sunder_literal_term(sunder_arena *arena, const sunder_type *type,
                                      sunder_value value, const char *spelling)
{
    const sunder_term literal = {
        .kind = SUNDER_TERM_LITERAL, .literal = {type, value}, .spelling = spelling};
    return (sunder_typed_term){sunder_arena_copy(arena, &literal, sizeof literal), type, 1};
}

static bool read_atomic_literal(sunder_script *script, const sunder_expression *expression,
                                sunder_typed_term *term)
{
    const char *atom = expression->atom;
    const sunder_term *plain = sunder_term_named(&script->arena, atom);
    if (!plain)
        return SUNDER_REFUSE(script, expression,
                             "%.80s is not an integer or a bit-vector of at most 64 bits", atom);
    /* An answer must stay one line of plain text. */
    const char *spelling = sunder_has_control(atom) ? NULL : atom;
    *term =
        sunder_literal_term(&script->arena, plain->literal.type, plain->literal.value, spelling);
    return true;
}

static bool read_compound_literal(sunder_script *script, const sunder_expression *expression,
                                  sunder_typed_term *term)
{
    const bool negation = is_negation(expression);
    const char *digits = expression->items[1].atom + (negation ? 0 : strlen("bv"));
    uint32_t width = 0;
    if (!negation && !sunder_script_number(script, &expression->items[2], 64, &width))
        return false;
    errno = 0;
    const uint64_t number = strtoull(digits, NULL, 10);
    if (errno || (negation ? number > UINT64_C(1) << 63 : width == 0))
        return SUNDER_REFUSE(script, expression, "%.80s does not fit in %u bits", digits,
                             negation ? 64 : width);
    sunder_buffer text = {0};
    sunder_expression_print(&text, expression);
    *term = sunder_literal_term(
        &script->arena, negation ? &sunder_int_type : sunder_bitvector_type(&script->arena, width),
        (sunder_value){.bits = negation ? -number : number & sunder_width_mask(width)},
        sunder_buffer_finish(&text, &script->arena));
    return true;
}

/* For a name that is not a macro, where only a macro would do. */
static bool refuse_name(sunder_script *script, const sunder_expression *name,
                        const sunder_symbol *symbol)
{
    if (!symbol)
        return SUNDER_REFUSE(script, name, "unknown name '%s'", name->atom);
    if (symbol->kind == SUNDER_SYMBOL_VARIABLE)
        return SUNDER_REFUSE(script, name,
                             "only examples are supported as a specification, and this speaks of "
                             "every value of %s",
                             name->atom);
    return SUNDER_REFUSE(script, name,
                         "only examples are supported as a specification, so %s may be called "
                         "only as in (constraint (= (%s ...) ...))",
                         name->atom, name->atom);
}

static bool read_name(sunder_script *script, const sunder_expression *name, const binding *scope,
                      sunder_typed_term *term)
{
    for (; scope; scope = scope->outer)
        if (sunder_same_name(scope->name, name)) {
            *term = scope->meaning;
            return true;
        }
    const sunder_symbol *symbol = sunder_symbols_find(&script->functions, name);
    if (!symbol || symbol->kind != SUNDER_SYMBOL_MACRO)
        return refuse_name(script, name, symbol);
    *term = symbol->meaning;
    return term->term->kind == SUNDER_TERM_LITERAL ||
           SUNDER_REFUSE(script, name, "%s needs its arguments", name->atom);
}

bool sunder_script_check_call(sunder_script *script, const sunder_expression *call)
{
    static const char *const binders[] = {"let", "forall", "exists", "lambda", "match", "as", "_"};
    for (size_t i = 0; i < SUNDER_LENGTH(binders); i++)
        if (sunder_expression_starts_with(call, binders[i]))
            return SUNDER_REFUSE(script, call, "(%s ...) is not supported here", binders[i]);
    if (call->count < 2)
        return SUNDER_REFUSE(script, call, "expected an operator and its arguments");
    return call->count - 1 <= SUNDER_MAX_ARITY ||
           SUNDER_REFUSE(script, call, "%zu arguments are more than the limit of %d",
                         call->count - 1, SUNDER_MAX_ARITY);
}

static bool check_macro_call(sunder_script *script, const sunder_expression *call,
                             const sunder_type *const *types, const sunder_type *type)
{
    const uint32_t arity = sunder_type_arity(type);
    if (arity != call->count - 1)
        return SUNDER_REFUSE(script, call, "%s takes %u argument%s, not %zu", call->items->atom,
                             arity, arity == 1 ? "" : "s", call->count - 1);
    for (uint32_t i = 0; i < arity; i++)
        if (!sunder_script_expect(script, &call->items[i + 1], sunder_type_parameter(type, i),
                                  types[i]))
            return false;
    return true;
}

static const sunder_term *primitive_term(sunder_arena *arena, const sunder_primitive *primitive)
{
    const sunder_term term = {.kind = SUNDER_TERM_PRIMITIVE, .primitive = primitive};
    return sunder_arena_copy(arena, &term, sizeof term);
}

static bool find_operator(sunder_script *script, const sunder_expression *call,
                          const sunder_type *const *types, sunder_typed_term *head)
{
    const sunder_expression *name = call->items;
    uint32_t indices[MAX_INDICES] = {0};
    uint32_t index_count = 0;
    if (sunder_expression_starts_with(name, "_") && name->count > 2 &&
        name->count <= 2 + MAX_INDICES) {
        for (; index_count + 2 < name->count; index_count++)
            if (!sunder_script_number(script, &name->items[index_count + 2], UINT32_MAX,
                                      &indices[index_count]))
                return false;
        name = &name->items[1];
    }
    if (!name->atom)
        return SUNDER_REFUSE(script, name, "expected an operator, such as + or (_ extract 7 0)");
    sunder_error cause;
    const sunder_primitive *primitive =
        sunder_smt_operator(&script->arena, name->atom, indices, index_count, types,
                            (uint32_t)call->count - 1, &head->type, &cause);
    if (!primitive)
        return SUNDER_REFUSE(script, call, "%s", cause.message);
    head->term = primitive_term(&script->arena, primitive);
    head->size = 1;
    return true;
}

bool sunder_script_operator(sunder_script *script, const sunder_expression *call,
                            const sunder_type *const *types, sunder_typed_term *head)
{
    const sunder_symbol *symbol = sunder_symbols_find(&script->functions, call->items);
    if (!symbol)
        return find_operator(script, call, types, head);
    if (symbol->kind != SUNDER_SYMBOL_MACRO)
        return refuse_name(script, call->items, symbol);
    *head = symbol->meaning;
    head->type = sunder_type_result(head->type);
    return check_macro_call(script, call, types, symbol->meaning.type);
}

static bool read_term(sunder_script *script, const sunder_expression *expression,
                      const binding *scope, sunder_typed_term *term);

static bool read_call(sunder_script *script, const sunder_expression *call, const binding *scope,
                      sunder_typed_term *term)
{
    if (!sunder_script_check_call(script, call))
        return false;
    const sunder_term **children =
        SUNDER_ARENA_NEW(&script->arena, const sunder_term *, call->count);
    const sunder_type *types[SUNDER_MAX_ARITY];
    uint32_t size = 0;
    for (size_t i = 1; i < call->count; i++) {
        if (!read_term(script, &call->items[i], scope, term))
            return false;
        children[i] = term->term;
        types[i - 1] = term->type;
        size += term->size;
    }
    if (!sunder_script_operator(script, call, types, term))
        return false;
    children[0] = term->term;
    const sunder_term apply = {SUNDER_TERM_APPLY, (uint32_t)call->count, .children = children};
    term->term = sunder_arena_copy(&script->arena, &apply, sizeof apply);
    term->size += size;
    return term->size <= SUNDER_MAX_EXPANSION ||
           SUNDER_REFUSE(script, call, "this term expands to more than the limit of %d nodes",
                         SUNDER_MAX_EXPANSION);
}

static const binding *bind(sunder_arena *arena, const sunder_expression *name,
                           sunder_typed_term meaning, const binding *outer)
{
    return sunder_arena_copy(arena, &(binding){name, meaning, outer}, sizeof(binding));
}

/* Version 1 gives each name a sort before its term. */
static bool read_let(sunder_script *script, const sunder_expression *let, const binding *scope,
                     sunder_typed_term *term)
{
    if (let->count != 3 || let->items[1].count == 0 || let->items[1].count > SUNDER_MAX_EXPANSION)
        return SUNDER_REFUSE(script, let, "expected (let ((name term) ...) term)");
    const binding *inner = scope;
    for (size_t i = 0; i < let->items[1].count; i++) {
        const sunder_expression *pair = &let->items[1].items[i];
        if (pair->count != 2 && pair->count != 3)
            return SUNDER_REFUSE(script, pair, "expected a name and its term");
        if (!sunder_script_check_name(script, pair->items) ||
            !read_term(script, &pair->items[pair->count - 1], scope, term))
            return false;
        inner = bind(&script->arena, pair->items, *term, inner);
    }
    return read_term(script, &let->items[2], inner, term);
}

static bool read_term(sunder_script *script, const sunder_expression *expression,
                      const binding *scope, sunder_typed_term *term)
{
    if (sunder_is_literal(expression))
        return expression->atom ? read_atomic_literal(script, expression, term)
                                : read_compound_literal(script, expression, term);
    if (expression->atom)
        return read_name(script, expression, scope, term);
    if (expression->count > 1 && sunder_expression_starts_with(expression, "!"))
        return read_term(script, &expression->items[1], scope, term);
    return sunder_expression_starts_with(expression, "let")
               ? read_let(script, expression, scope, term)
               : read_call(script, expression, scope, term);
}

bool sunder_script_term(sunder_script *script, const sunder_expression *expression,
                        const sunder_sygus_signature *inputs, sunder_typed_term *term)
{
    const binding *scope = NULL;
    for (uint32_t i = 0; inputs && i < inputs->arity; i++)
        scope = bind(&script->arena, inputs->parameters[i].items,
                     sunder_signature_input(&script->arena, inputs, i), scope);
    return read_term(script, expression, scope, term);
}

bool sunder_script_value(sunder_script *script, const sunder_expression *expression,
                         const sunder_type *type, sunder_arena *arena, sunder_value *value)
{
    sunder_typed_term term = {0};
    if (!read_term(script, expression, NULL, &term) ||
        !sunder_script_expect(script, expression, type, term.type))
        return false;
    sunder_machine machine = {.arena = &script->arena, .steps = MAX_STEPS - script->steps};
    if (!sunder_evaluate(&machine, term.term, NULL, value) ||
        !sunder_spend(&machine, sunder_value_size(type, *value)))
        return SUNDER_REFUSE(script, expression,
                             "this term has no value: it divides by zero, or grows too large");
    script->steps = MAX_STEPS - machine.steps;
    *value = sunder_value_copy(arena, type, *value);
    /* Macros let a short text stand for a long one, of about a character for every two steps. */
    return sunder_can_afford(NULL, (size_t)script->steps / 2, NULL, script->error);
}

static bool read_definition(sunder_script *script, const sunder_expression *command,
                            const sunder_sygus_signature *signature, sunder_typed_term *macro)
{
    sunder_arena *arena = &script->arena;
    const char *name = sunder_leading_atom(&command->items[1]);
    const sunder_expression *body = &command->items[4];
    if (signature->arity == 0) {
        sunder_value value;
        if (!sunder_script_value(script, body, signature->type, arena, &value))
            return false;
        *macro = sunder_literal_term(arena, signature->type, value, name);
        return true;
    }
    if (!sunder_script_term(script, body, signature, macro) ||
        !sunder_script_expect(script, body, sunder_type_result(signature->type), macro->type))
        return false;
    const char *type = sunder_type_text(arena, signature->type);
    macro->term = primitive_term(
        arena, sunder_primitive_define(arena, name, type, signature->arity, macro->term));
    macro->type = signature->type;
    return true;
}

bool sunder_script_define(sunder_script *script, const sunder_expression *command)
{
    sunder_sygus_signature signature;
    sunder_symbol symbol = {.kind = SUNDER_SYMBOL_MACRO};
    return sunder_script_signature(script, command, SUNDER_MAX_ARITY, &signature) &&
           read_definition(script, command, &signature, &symbol.meaning) &&
           sunder_script_declare(script, &script->functions, &command->items[1], symbol);
}
