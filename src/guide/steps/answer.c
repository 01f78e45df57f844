#include "guide/steps/answer.h"

#include <stdlib.h>

#include "grammar/derive.h"

enum {
    MOST_NODES = SUNDER_LONGEST_DERIVATION,
    UNNAMED = UINT32_MAX,
};

typedef struct line {
    const sunder_datum *datum;
    uint32_t readers;
    uint32_t nodes; /* of its tree, or just over the most */
    uint32_t name;  /* how many are bound before it */
} line;

typedef struct listing {
    SUNDER_VECTOR(line) lines; /* each after its arguments */
    sunder_arena *arena;
} listing;

/* The first with its values. */
static line *line_of(const listing *program, const sunder_datum *datum)
{
    for (size_t i = 0; i < program->lines.count; i++)
        if (program->lines.items[i].datum->hash == datum->hash)
            return &program->lines.items[i];
    return NULL;
}

/* Returns the nodes of its tree. */
static uint32_t collect(listing *program, const sunder_datum *datum)
{
    if (datum->leaf)
        return 1;
    line *known = line_of(program, datum);
    if (known) {
        known->readers++;
        return known->nodes;
    }
    uint32_t nodes = 1;
    for (uint32_t i = 0; i < datum->action->arity; i++)
        nodes += collect(program, datum->arguments[i]);
    nodes = SUNDER_MIN(nodes, MOST_NODES + 1);
    SUNDER_PUSH(&program->lines, (line){datum, 1, nodes, UNNAMED});
    return nodes;
}

static const sunder_term *store(const listing *program, sunder_term term)
{
    return sunder_arena_copy(program->arena, &term, sizeof term);
}

/* As seen from under the first `bound` names. */
static const sunder_term *term_of(const listing *program, const sunder_datum *datum, uint32_t bound)
{
    if (datum->leaf)
        return datum->leaf;
    const line *own = line_of(program, datum);
    const uint32_t name = own->name;
    datum = own->datum;
    if (name < bound)
        return store(program, (sunder_term){SUNDER_TERM_BOUND, .index = bound - 1 - name});
    const uint32_t count = 1 + datum->action->arity;
    const sunder_term **children = SUNDER_ARENA_NEW(program->arena, const sunder_term *, count);
    children[0] = datum->action->rule->head;
    for (uint32_t i = 1; i < count; i++)
        children[i] = term_of(program, datum->arguments[i - 1], bound);
    return store(program, (sunder_term){SUNDER_TERM_APPLY, count, .children = children});
}

static const sunder_term *share(listing *program, const sunder_datum *result)
{
    uint32_t bound = 0;
    for (size_t i = 0; i < program->lines.count; i++)
        if (program->lines.items[i].readers > 1)
            program->lines.items[i].name = bound++;
    const sunder_term *body = term_of(program, result, bound);
    for (size_t i = program->lines.count; i-- > 0;) {
        const line *shared = &program->lines.items[i];
        if (shared->name == UNNAMED)
            continue;
        const sunder_term *children[] = {term_of(program, shared->datum, shared->name), body};
        body = store(program, (sunder_term){SUNDER_TERM_LET, 2,
                                            .children = sunder_arena_copy(program->arena, children,
                                                                          sizeof children)});
    }
    return body;
}

const sunder_term *sunder_answer_spell(const sunder_datum *result, const sunder_grammar *grammar,
                                       sunder_derivation *derivation, sunder_arena *arena)
{
    listing program = {.arena = arena};
    derivation->count = 0;
    const sunder_term *answer =
        collect(&program, result) <= MOST_NODES ? share(&program, result) : NULL;
    free(program.lines.items);
    return answer && sunder_grammar_derive_term(grammar, answer, derivation) ? answer : NULL;
}
