#include "guide/data/sample.h"

#include <stdlib.h>

#include "grammar/derive.h"
#include "lang/infer.h"
#include "lang/interpret.h"
#include "task/json.h"

/* NULL if the statement's arguments leave its type open, as with `empty`. */
static const sunder_type *type_of(const sunder_statement *statement,
                                  const sunder_variable *variables, sunder_arena *arena)
{
    const sunder_type *types[SUNDER_MAX_ARITY];
    sunder_statement alone = *statement;
    for (uint32_t i = 0; i < alone.arity; i++) {
        types[i] = variables[statement->arguments[i]].type;
        alone.arguments[i] = i;
    }
    sunder_error unused;
    const sunder_type *type = sunder_term_infer(
        arena, sunder_statements_term(&alone, 1, alone.arity, arena), types, alone.arity, &unused);
    const sunder_type *inner = type;
    while (inner && inner->kind == SUNDER_TYPE_LIST)
        inner = inner->element;
    return inner && inner->kind != SUNDER_TYPE_VARIABLE ? type : NULL;
}

/* NULL if a statement is undefined somewhere, as one that a condition guards may be. */
static const sunder_variable *trace(const sunder_examples *examples, sunder_statements statements,
                                    sunder_arena *arena)
{
    const uint32_t inputs = sunder_type_arity(examples->type);
    const size_t count = inputs + statements.count;
    sunder_variable *variables = SUNDER_ARENA_NEW(arena, sunder_variable, count);
    sunder_value *values = SUNDER_ARENA_NEW(arena, sunder_value, count * examples->count);
    for (uint32_t v = 0; v < count; v++) {
        variables[v].values = values + (size_t)v * examples->count;
        variables[v].type = v < inputs ? sunder_type_parameter(examples->type, v)
                                       : type_of(&statements.items[v - inputs], variables, arena);
        if (!variables[v].type)
            return NULL;
    }
    sunder_value *row = SUNDER_ARENA_NEW(arena, sunder_value, count);
    for (uint32_t i = 0; i < examples->count; i++) {
        sunder_machine machine = {.arena = arena, .steps = SUNDER_STEP_LIMIT};
        for (size_t v = 0; v < count; v++) {
            if (v < inputs)
                row[v] = examples->items[i].inputs[v];
            else if (!sunder_statement_run(&statements.items[v - inputs], &machine, row, &row[v]))
                return NULL;
            values[v * examples->count + i] = row[v];
        }
    }
    return variables;
}

void sunder_sample_add_statements(sunder_sample *sample, sunder_arena *arena)
{
    sunder_statements statements = {0};
    if (sunder_term_statements(sample->solution, sunder_type_arity(sample->examples.type),
                               &statements))
        sample->variables = trace(&sample->examples, statements, arena);
    if (sample->variables) {
        sample->statements =
            sunder_arena_copy(arena, statements.items, statements.count * sizeof *statements.items);
        sample->statement_count = (uint32_t)statements.count;
    }
    free(statements.items);
}

static bool check_solution(const sunder_sample *sample, sunder_arena *arena, sunder_error *error)
{
    const sunder_examples *examples = &sample->examples;
    if (!sunder_examples_check_type(examples, sample->solution, arena, error))
        return false;
    const uint32_t fitted = sunder_examples_score(examples, sample->solution);
    return fitted == examples->count ||
           sunder_fail(error, "it fits only %u of the %u examples", fitted, examples->count);
}

bool sunder_sample_of_task(const sunder_task *task, const sunder_dsl *dsl, sunder_arena *arena,
                           sunder_sample *sample, sunder_error *error)
{
    if (!task->solution)
        return sunder_fail(error, "the task needs a \"solution\", as a string");
    *sample = (sunder_sample){.examples = task->examples,
                              .solution = sunder_dsl_program(dsl, task->solution, arena, error)};
    if (!sample->solution || !check_solution(sample, arena, error))
        return sunder_fail_in(error, "\"solution\"");
    sunder_sample_add_statements(sample, arena);
    return true;
}

const sunder_grammar *sunder_sample_derive(const sunder_sample *sample, const sunder_dsl *dsl,
                                           sunder_planner *planner, bool by_equivalence,
                                           sunder_derivation *derivation)
{
    const sunder_settings settings = {.weights = "uniform", .search.prune = by_equivalence};
    sunder_error unused;
    sunder_planner_lend(planner, dsl);
    const sunder_grammar *grammar = sunder_planner_grammar_for(
        planner, dsl->name, &sample->examples, &settings, by_equivalence, &unused);
    derivation->count = 0;
    return grammar && sunder_grammar_derive_term(grammar, sample->solution, derivation) ? grammar
                                                                                        : NULL;
}
