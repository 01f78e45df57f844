#include "constraint/discover.h"

#include <stdlib.h>

#include "constraint/trial.h"

/* An entry, with int for its type variables. */
typedef struct operation {
    const sunder_term *head;
    uint32_t arity;
    const sunder_type *parameters[SUNDER_MAX_ARITY];
    const sunder_type *result;
} operation;

typedef struct finder {
    SUNDER_VECTOR(operation) operations;
    sunder_trial trial; /* its inputs are the variables of `term` */
    const sunder_term *term;
    sunder_buffer *out;
    sunder_arena types;
    sunder_arena terms;
} finder;

#define EACH_OPERATION(name, f)                         \
    for (const operation *name = (f)->operations.items; \
         name < (f)->operations.items + (f)->operations.count; name++)

/* NULL if no value of it can be generated. */
static const sunder_type *plain_type(sunder_arena *arena, const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_VARIABLE || type->kind == SUNDER_TYPE_INT)
        return &sunder_int_type;
    if (type->kind != SUNDER_TYPE_LIST)
        return type->kind == SUNDER_TYPE_BOOL ? type : NULL;
    const sunder_type *element = plain_type(arena, type->element);
    return element ? sunder_list_type(arena, element) : NULL;
}

static void add_operation(finder *f, const sunder_dsl_entry *entry)
{
    operation added = {entry->term, sunder_type_arity(entry->type),
                       .result = plain_type(&f->types, sunder_type_result(entry->type))};
    for (uint32_t i = 0; i < added.arity; i++) {
        added.parameters[i] = plain_type(&f->types, sunder_type_parameter(entry->type, i));
        if (!added.parameters[i])
            return;
    }
    if (added.result)
        SUNDER_PUSH(&f->operations, added);
}

static const sunder_term *variable(finder *f, uint32_t index)
{
    const char name[] = {'?', (char)('a' + index)};
    const sunder_term term = {.kind = SUNDER_TERM_INPUT,
                              .index = index,
                              .spelling = sunder_arena_string(&f->terms, name, sizeof name)};
    return sunder_arena_copy(&f->terms, &term, sizeof term);
}

static const sunder_term *apply(finder *f, const operation *op, const sunder_term *const *arguments)
{
    if (op->arity == 0)
        return op->head;
    const sunder_term **children = SUNDER_ARENA_NEW(&f->terms, const sunder_term *, op->arity + 1);
    children[0] = op->head;
    for (uint32_t i = 0; i < op->arity; i++)
        children[i + 1] = arguments[i];
    const sunder_term term = {
        .kind = SUNDER_TERM_APPLY, .count = op->arity + 1, .children = children};
    return sunder_arena_copy(&f->terms, &term, sizeof term);
}

/* `outer` on new variables, but with `inner`, if there is one, at `position`. */
static const sunder_term *spread(finder *f, const operation *outer, uint32_t position,
                                 const operation *inner)
{
    const sunder_term *arguments[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; i < outer->arity; i++)
        if (inner && i == position) {
            arguments[i] = spread(f, inner, 0, NULL);
        } else {
            f->trial.inputs[f->trial.input_count] = outer->parameters[i];
            arguments[i] = variable(f, f->trial.input_count++);
        }
    return apply(f, outer, arguments);
}

static void start(finder *f, const operation *outer, uint32_t position, const operation *inner)
{
    sunder_arena_reset(&f->terms);
    f->trial.input_count = 0;
    f->trial.output = outer->result;
    f->term = spread(f, outer, position, inner);
}

/* The searches for a replacement return NULL if there is none. */
static const sunder_term *if_upheld(finder *f, const sunder_term *replacement)
{
    return sunder_trial_upholds(&f->trial, f->term, replacement) ? replacement : NULL;
}

/* Gives `op` distinct variables from `next` on, in every way. */
static const sunder_term *find_call(finder *f, const operation *op, const sunder_term **arguments,
                                    uint32_t next, uint32_t used)
{
    if (next == op->arity)
        return if_upheld(f, apply(f, op, arguments));
    const sunder_term *found = NULL;
    for (uint32_t i = 0; !found && i < f->trial.input_count; i++)
        if (!(used >> i & 1) && sunder_type_equal(f->trial.inputs[i], op->parameters[next])) {
            arguments[next] = variable(f, i);
            found = find_call(f, op, arguments, next + 1, used | 1U << i);
        }
    return found;
}

/* A variable, or one operation on at most `arity` variables. */
static const sunder_term *find_smaller(finder *f, uint32_t arity)
{
    const sunder_term *found = NULL;
    const sunder_term *arguments[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; !found && i < f->trial.input_count; i++)
        if (sunder_type_equal(f->trial.inputs[i], f->trial.output))
            found = if_upheld(f, variable(f, i));
    EACH_OPERATION(op, f)
    if (!found && op->arity <= arity && sunder_type_equal(op->result, f->trial.output))
        found = find_call(f, op, arguments, 0, 0);
    return found;
}

static bool is_link(const operation *op, const sunder_type *from, const sunder_type *to)
{
    return op->arity == 1 && sunder_type_equal(op->parameters[0], from) &&
           sunder_type_equal(op->result, to);
}

/* Two other operations of one argument. Only later ones count, so that no circle forms. */
static const sunder_term *find_later(finder *f, const operation *outer, const operation *inner)
{
    const sunder_term *found = NULL;
    const sunder_term *input = variable(f, 0);
    EACH_OPERATION(top, f)
    EACH_OPERATION(bottom, f)
    if (!found && (top > outer || (top == outer && bottom > inner)) &&
        is_link(top, bottom->result, outer->result) &&
        is_link(bottom, inner->parameters[0], bottom->result)) {
        const sunder_term *below = apply(f, bottom, &input);
        found = if_upheld(f, apply(f, top, &below));
    }
    return found;
}

/* Ends the line with the replacement, if there is one. */
static void report(finder *f, const char *form, const char *middle, const sunder_term *replacement,
                   const char *end)
{
    sunder_buffer_format(f->out, "  (%s ", form);
    sunder_term_print(f->out, f->term);
    sunder_buffer_text(f->out, middle);
    if (replacement)
        sunder_term_print(f->out, replacement);
    sunder_buffer_format(f->out, "%s\n", end);
}

static void examine_pair(finder *f, const operation *outer, uint32_t position,
                         const operation *inner)
{
    start(f, outer, position, inner);
    const sunder_term *found = find_smaller(f, 4);
    if (!found && outer->arity == 1 && inner->arity == 1)
        found = find_later(f, outer, inner);
    if (found)
        report(f, "same", " ", found, ")");
}

static void examine_operands(finder *f, const operation *op)
{
    start(f, op, 0, NULL);
    const sunder_term *a = variable(f, 0);
    if (if_upheld(f, apply(f, op, (const sunder_term *[SUNDER_MAX_ARITY]){variable(f, 1), a})))
        report(f, "ordered", " ?a ?b)", NULL, "");
    f->trial.input_count = 1;
    f->term = apply(f, op, (const sunder_term *[SUNDER_MAX_ARITY]){a, a});
    const sunder_term *found = find_smaller(f, 1);
    if (found)
        report(f, "forbid", ") ; is ", found, "");
}

void sunder_discover_redundancies(const sunder_dsl *dsl, uint64_t seed, sunder_buffer *out)
{
    finder f = {.trial.seed = seed, .out = out};
    for (uint32_t i = 0; i < dsl->count; i++)
        add_operation(&f, &dsl->entries[i]);
    sunder_buffer_text(out, "(redundant\n");
    EACH_OPERATION(outer, &f)
    {
        if (outer->arity == 2 && sunder_type_equal(outer->parameters[0], outer->parameters[1]))
            examine_operands(&f, outer);
        for (uint32_t i = 0; i < outer->arity; i++)
            EACH_OPERATION(inner, &f)
        if (sunder_type_equal(inner->result, outer->parameters[i]))
            examine_pair(&f, outer, i, inner);
    }
    sunder_buffer_text(out, ")\n");
    free(f.operations.items);
    sunder_arena_release(&f.trial.values);
    sunder_arena_release(&f.types);
    sunder_arena_release(&f.terms);
}
