/* Straight-line programs, to and from terms. */
#pragma once

#include "lang/term.h"

/* One line of such a program. The variables are the inputs, then the statements. */
typedef struct sunder_statement {
    const sunder_term *head; /* a primitive with all its arguments, or a constant with none */
    uint32_t arity;
    uint32_t arguments[SUNDER_MAX_ARITY]; /* earlier variables */
} sunder_statement;

typedef SUNDER_VECTOR(sunder_statement) sunder_statements;

/* Runs it on the variables' values in one example. False where it is undefined. */
static inline bool sunder_statement_run(const sunder_statement *statement, sunder_machine *machine,
                                        const sunder_value *variables, sunder_value *result)
{
    if (statement->head->kind == SUNDER_TERM_LITERAL) {
        *result = statement->head->literal.value;
        return true;
    }
    sunder_value arguments[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; i < statement->arity; i++)
        arguments[i] = variables[statement->arguments[i]];
    return sunder_apply(statement->head->primitive, machine, arguments, result);
}

/* A `let` for each of one or more statements but the last, which is the body. Borrows the heads. */
const sunder_term *sunder_statements_term(const sunder_statement *statements, uint32_t count,
                                          uint32_t inputs, sunder_arena *arena);

/* Fills an empty vector with the term's statements, of which no two are the same. False if it
 * passes functions around, or if its value is not that of the last. */
bool sunder_term_statements(const sunder_term *term, uint32_t inputs,
                            sunder_statements *statements);
