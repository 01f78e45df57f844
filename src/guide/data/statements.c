#include "guide/data/statements.h"

#include <stdlib.h>
#include <string.h>

static const sunder_term *new_term(sunder_arena *arena, sunder_term term)
{
    term.children = sunder_arena_copy(arena, term.children, term.count * sizeof *term.children);
    return sunder_arena_copy(arena, &term, sizeof term);
}

/* For the statement that defines `variable`. */
static const sunder_term *call_of(const sunder_statement *statement, uint32_t variable,
                                  uint32_t inputs, sunder_arena *arena)
{
    if (statement->arity == 0)
        return statement->head;
    const sunder_term *children[1 + SUNDER_MAX_ARITY] = {statement->head};
    for (uint32_t i = 0; i < statement->arity; i++) {
        const uint32_t used = statement->arguments[i];
        children[i + 1] = new_term(
            arena, used < inputs ? (sunder_term){SUNDER_TERM_INPUT, .index = used}
                                 : (sunder_term){SUNDER_TERM_BOUND, .index = variable - 1 - used});
    }
    return new_term(arena,
                    (sunder_term){SUNDER_TERM_APPLY, statement->arity + 1, .children = children});
}

const sunder_term *sunder_statements_term(const sunder_statement *statements, uint32_t count,
                                          uint32_t inputs, sunder_arena *arena)
{
    const sunder_term *term = call_of(&statements[count - 1], inputs + count - 1, inputs, arena);
    for (uint32_t i = count - 1; i-- > 0;) {
        const sunder_term *children[] = {call_of(&statements[i], inputs + i, inputs, arena), term};
        term = new_term(arena, (sunder_term){SUNDER_TERM_LET, 2, .children = children});
    }
    return term;
}

typedef struct flattener {
    uint32_t inputs;
    sunder_statements *statements;
    SUNDER_VECTOR(uint32_t) names; /* the variables of the bound names, the nearest last */
} flattener;

static bool are_same(const sunder_statement *a, const sunder_statement *b)
{
    return a->head->kind == SUNDER_TERM_PRIMITIVE && b->head->kind == SUNDER_TERM_PRIMITIVE &&
           a->head->primitive == b->head->primitive &&
           memcmp(a->arguments, b->arguments, sizeof a->arguments) == 0;
}

static bool flatten(flattener *f, const sunder_term *term, uint32_t *variable);

static bool flatten_call(flattener *f, const sunder_term *term, uint32_t *variable)
{
    const bool is_call = term->kind == SUNDER_TERM_APPLY;
    sunder_statement made = {is_call ? term->children[0] : term, .arity = term->count - is_call};
    if (made.head->kind != SUNDER_TERM_LITERAL &&
        (made.head->kind != SUNDER_TERM_PRIMITIVE || made.head->primitive->arity != made.arity))
        return false;
    for (uint32_t i = 0; i < made.arity; i++)
        if (!flatten(f, term->children[i + 1], &made.arguments[i]))
            return false;
    uint32_t place = 0;
    while (place < f->statements->count && !are_same(&f->statements->items[place], &made))
        place++;
    if (place == f->statements->count)
        SUNDER_PUSH(f->statements, made);
    *variable = f->inputs + place;
    return true;
}

static bool flatten_let(flattener *f, const sunder_term *term, uint32_t *variable)
{
    const uint32_t count = term->count - 1;
    uint32_t *bound = SUNDER_NEW(uint32_t, count);
    bool flat = true;
    for (uint32_t i = 0; i < count; i++)
        flat = flat && flatten(f, term->children[i], &bound[i]);
    for (uint32_t i = 0; i < count; i++)
        SUNDER_PUSH(&f->names, bound[i]);
    free(bound);
    flat = flat && flatten(f, term->children[count], variable);
    f->names.count -= count;
    return flat;
}

static bool flatten(flattener *f, const sunder_term *term, uint32_t *variable)
{
    switch (term->kind) {
    case SUNDER_TERM_INPUT:
        *variable = term->index;
        return true;
    case SUNDER_TERM_BOUND:
        if (term->index >= f->names.count)
            return false;
        *variable = f->names.items[f->names.count - 1 - term->index];
        return true;
    case SUNDER_TERM_LET:
        return flatten_let(f, term, variable);
    default:
        return flatten_call(f, term, variable);
    }
}

bool sunder_term_statements(const sunder_term *term, uint32_t inputs, sunder_statements *statements)
{
    flattener f = {.inputs = inputs, .statements = statements};
    uint32_t result = 0;
    const bool flat = flatten(&f, term, &result);
    free(f.names.items);
    return flat && statements->count > 0 && result == inputs + statements->count - 1;
}
