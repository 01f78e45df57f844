#include "lang/infer.h"

#include <assert.h>
#include <stdlib.h>

/* A short program can have a type of exponential size, so every walk over a type is bounded. */
enum {
    MAX_VISITS = 2000000,
    MAX_DEPTH = 2000,
};

typedef SUNDER_VECTOR(const sunder_type *) type_vector;

typedef struct inference {
    sunder_arena arena;
    type_vector solutions; /* by variable; NULL while it is open */
    type_vector inputs;
    type_vector bound; /* of the bound names, the nearest last */
    type_vector renaming;
    size_t visits;
    bool too_large;
    const sunder_listing *source;
    sunder_error *error;
} inference;

static const sunder_type *fresh_variable(inference *in)
{
    SUNDER_PUSH(&in->solutions, NULL);
    return sunder_variable_type(&in->arena, (uint32_t)in->solutions.count - 1);
}

/* Follows solved variables. Once the types are too large, every walk ends here with a leaf. */
static const sunder_type *resolve(inference *in, const sunder_type *type, int depth)
{
    for (; !in->too_large; type = in->solutions.items[type->variable]) {
        in->too_large = ++in->visits > MAX_VISITS || depth > MAX_DEPTH;
        if (type->kind != SUNDER_TYPE_VARIABLE || !in->solutions.items[type->variable])
            return type;
    }
    return &sunder_int_type;
}

/* Where a variable's replacement is kept; NULL until it has one. */
static const sunder_type **replacement(inference *in, uint32_t variable)
{
    while (in->renaming.count <= variable)
        SUNDER_PUSH(&in->renaming, NULL);
    return &in->renaming.items[variable];
}

static const sunder_type *refresh(inference *in, const sunder_type *type)
{
    switch (type->kind) {
    case SUNDER_TYPE_LIST:
        return sunder_list_type(&in->arena, refresh(in, type->element));
    case SUNDER_TYPE_FUNCTION:
        return sunder_function_type(&in->arena, refresh(in, type->parameter),
                                    refresh(in, type->result));
    case SUNDER_TYPE_VARIABLE: {
        const sunder_type **fresh = replacement(in, type->variable);
        return *fresh ? *fresh : (*fresh = fresh_variable(in));
    }
    default:
        return type;
    }
}

/* The type, with variables that nothing else has. */
static const sunder_type *instantiate(inference *in, const sunder_type *type)
{
    in->renaming.count = 0;
    return refresh(in, type);
}

/* The type with all that is known filled in, and its open variables numbered from `*open`. */
static const sunder_type *settle(inference *in, const sunder_type *type, uint32_t *open, int depth)
{
    type = resolve(in, type, depth);
    switch (type->kind) {
    case SUNDER_TYPE_LIST:
        return sunder_list_type(&in->arena, settle(in, type->element, open, depth + 1));
    case SUNDER_TYPE_FUNCTION: {
        const sunder_type *parameter = settle(in, type->parameter, open, depth + 1);
        return sunder_function_type(&in->arena, parameter,
                                    settle(in, type->result, open, depth + 1));
    }
    case SUNDER_TYPE_VARIABLE: {
        const sunder_type **name = replacement(in, type->variable);
        return *name ? *name : (*name = sunder_variable_type(&in->arena, (*open)++));
    }
    default:
        return type;
    }
}

static bool occurs(inference *in, uint32_t variable, const sunder_type *type, int depth)
{
    type = resolve(in, type, depth);
    if (type->kind == SUNDER_TYPE_LIST)
        return occurs(in, variable, type->element, depth + 1);
    if (type->kind == SUNDER_TYPE_FUNCTION)
        return occurs(in, variable, type->parameter, depth + 1) ||
               occurs(in, variable, type->result, depth + 1);
    return type->kind == SUNDER_TYPE_VARIABLE && type->variable == variable;
}

static bool solve(inference *in, uint32_t variable, const sunder_type *type, int depth)
{
    if (type->kind == SUNDER_TYPE_VARIABLE && type->variable == variable)
        return true;
    if (occurs(in, variable, type, depth))
        return false;
    in->solutions.items[variable] = type;
    return true;
}

static bool unify(inference *in, const sunder_type *a, const sunder_type *b, int depth)
{
    a = resolve(in, a, depth);
    b = resolve(in, b, depth);
    if (a->kind == SUNDER_TYPE_VARIABLE)
        return solve(in, a->variable, b, depth);
    if (b->kind == SUNDER_TYPE_VARIABLE)
        return solve(in, b->variable, a, depth);
    if (a->kind != b->kind || a->width != b->width)
        return false;
    if (a->kind == SUNDER_TYPE_LIST)
        return unify(in, a->element, b->element, depth + 1);
    return a->kind != SUNDER_TYPE_FUNCTION || (unify(in, a->parameter, b->parameter, depth + 1) &&
                                               unify(in, a->result, b->result, depth + 1));
}

/* NULL if the call was not read from the source. */
static const sunder_expression *written_form(const inference *in, const sunder_term *call)
{
    for (size_t i = 0; i < in->source->calls.count; i++)
        if (in->source->calls.items[i].term == call)
            return in->source->calls.items[i].form;
    return NULL;
}

/* Says why `function`, what is left of the function's type, refuses the argument at `position`. */
static void explain(inference *in, const sunder_term *call, uint32_t position,
                    const sunder_type *function, const sunder_type *argument)
{
    uint32_t open = 0;
    in->renaming.count = 0;
    function = settle(in, function, &open, 0);
    argument = settle(in, argument, &open, 0);
    sunder_buffer name = {0};
    sunder_buffer context = {0};
    const sunder_expression *form = written_form(in, call);
    if (form) {
        sunder_expression_print(&name, &form->items[0]);
        sunder_expression_print(&context, form);
    } else {
        sunder_subterm_print(&name, call->children[0], (uint32_t)in->bound.count);
        sunder_subterm_print(&context, call, (uint32_t)in->bound.count);
    }
    sunder_error cause;
    if (function->kind == SUNDER_TYPE_FUNCTION)
        sunder_fail(&cause, "argument %u of %s must be %s, not %s, in %s", position, name.items,
                    sunder_type_text(&in->arena, function->parameter),
                    sunder_type_text(&in->arena, argument), context.items);
    else if (position == 1)
        sunder_fail(&cause, "%s is %s, not a function, in %s", name.items,
                    sunder_type_text(&in->arena, function), context.items);
    else
        sunder_fail(&cause, "%s takes %u argument%s, not %u, in %s", name.items, position - 1,
                    position == 2 ? "" : "s", call->count - 1, context.items);
    *in->error = cause;
    if (form)
        sunder_fail_at(in->error, in->source->text, form->items[position].place, "%s",
                       cause.message);
    free(name.items);
    free(context.items);
}

static const sunder_type *infer(inference *in, const sunder_term *term);

static const sunder_type *infer_application(inference *in, const sunder_term *term)
{
    const sunder_type *type = infer(in, term->children[0]);
    for (uint32_t i = 1; type && i < term->count; i++) {
        const sunder_type *argument = infer(in, term->children[i]);
        if (!argument)
            return NULL;
        type = resolve(in, type, 0);
        if (type->kind == SUNDER_TYPE_VARIABLE) {
            const uint32_t variable = type->variable;
            type = sunder_function_type(&in->arena, fresh_variable(in), fresh_variable(in));
            in->solutions.items[variable] = type;
        }
        if (type->kind != SUNDER_TYPE_FUNCTION || !unify(in, type->parameter, argument, 0)) {
            explain(in, term, i, type, argument);
            return NULL;
        }
        type = type->result;
    }
    return type;
}

static const sunder_type *infer_lambda(inference *in, const sunder_term *term)
{
    for (uint32_t i = 0; i < term->parameters; i++)
        SUNDER_PUSH(&in->bound, fresh_variable(in));
    const sunder_type *type = infer(in, term->children[0]);
    for (uint32_t i = 0; type && i < term->parameters; i++)
        type = sunder_function_type(&in->arena, in->bound.items[--in->bound.count], type);
    return type;
}

static const sunder_type *infer_let(inference *in, const sunder_term *term)
{
    const uint32_t count = term->count - 1;
    const sunder_type **types = SUNDER_ARENA_NEW(&in->arena, const sunder_type *, count);
    for (uint32_t i = 0; i < count; i++) {
        types[i] = infer(in, term->children[i]);
        if (!types[i])
            return NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        SUNDER_PUSH(&in->bound, types[i]);
    const sunder_type *type = infer(in, term->children[count]);
    in->bound.count -= count;
    return type;
}

static const sunder_type *infer(inference *in, const sunder_term *term)
{
    switch (term->kind) {
    case SUNDER_TERM_LITERAL:
        return term->literal.type;
    case SUNDER_TERM_INPUT:
        if (term->index < in->inputs.count)
            return in->inputs.items[term->index];
        sunder_fail(in->error, "the program uses var%u but is given %zu input%s", term->index,
                    in->inputs.count, in->inputs.count == 1 ? "" : "s");
        return NULL;
    case SUNDER_TERM_BOUND:
        assert(term->index < in->bound.count);
        return in->bound.items[in->bound.count - 1 - term->index];
    case SUNDER_TERM_PRIMITIVE:
        return instantiate(in, sunder_type_parse(&in->arena, term->primitive->type, in->error));
    case SUNDER_TERM_LAMBDA:
        return infer_lambda(in, term);
    case SUNDER_TERM_LET:
        return infer_let(in, term);
    default:
        return infer_application(in, term);
    }
}

static void release(inference *in)
{
    free(in->solutions.items);
    free(in->inputs.items);
    free(in->bound.items);
    free(in->renaming.items);
    sunder_arena_release(&in->arena);
}

const sunder_type *sunder_listing_infer(sunder_arena *arena, const sunder_listing *source,
                                        const sunder_term *term, const sunder_type *const *inputs,
                                        uint32_t input_count, sunder_error *error)
{
    inference in = {.source = source, .error = error};
    for (uint32_t i = 0; i < input_count; i++)
        SUNDER_PUSH(&in.inputs, inputs ? instantiate(&in, inputs[i]) : fresh_variable(&in));
    const sunder_type *type = infer(&in, term);
    for (uint32_t i = input_count; type && !inputs && i-- > 0;)
        type = sunder_function_type(&in.arena, in.inputs.items[i], type);
    if (type) {
        uint32_t open = 0;
        in.renaming.count = 0;
        type = settle(&in, type, &open, 0);
    }
    if (in.too_large)
        sunder_fail(error, "the program's types are too large to check");
    type = type && !in.too_large ? sunder_type_copy(arena, type) : NULL;
    release(&in);
    return type;
}

const sunder_type *sunder_term_infer(sunder_arena *arena, const sunder_term *term,
                                     const sunder_type *const *inputs, uint32_t input_count,
                                     sunder_error *error)
{
    return sunder_listing_infer(arena, &(sunder_listing){0}, term, inputs, input_count, error);
}

static bool match(inference *in, const sunder_type *special, const sunder_type *general)
{
    if (general->kind == SUNDER_TYPE_VARIABLE) {
        const sunder_type **meaning = replacement(in, general->variable);
        if (!*meaning)
            *meaning = special;
        return sunder_type_equal(*meaning, special);
    }
    if (general->kind == SUNDER_TYPE_LIST && special->kind == SUNDER_TYPE_LIST)
        return match(in, special->element, general->element);
    if (general->kind == SUNDER_TYPE_FUNCTION && special->kind == SUNDER_TYPE_FUNCTION)
        return match(in, special->parameter, general->parameter) &&
               match(in, special->result, general->result);
    return sunder_type_equal(special, general);
}

bool sunder_type_is_instance(const sunder_type *special, const sunder_type *general)
{
    inference in = {0};
    const bool matches = match(&in, special, general);
    release(&in);
    return matches;
}
