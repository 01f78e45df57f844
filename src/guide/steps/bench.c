#include "guide/steps/bench.h"

#include "lang/interpret.h"

enum {
    CALL_WORK = 30,
    STEP_WORK = 2,
};

static void identify(const sunder_bench *bench, sunder_datum *datum)
{
    const sunder_type *type = bench->toolkit->types.items[datum->type];
    datum->hash = datum->type;
    for (uint32_t e = 0; e < bench->example_count; e++)
        datum->hash = sunder_value_hash(type, datum->values[e], datum->hash);
}

static void add_given(sunder_bench *bench, const sunder_given *given,
                      const sunder_example *examples, sunder_arena *arena)
{
    sunder_value *values = SUNDER_ARENA_NEW(arena, sunder_value, bench->example_count);
    for (uint32_t e = 0; e < bench->example_count; e++)
        if (!sunder_evaluate(&(sunder_machine){.arena = arena, .steps = bench->steps}, given->term,
                             examples[e].inputs, &values[e]))
            return;
    sunder_datum *datum = &bench->givens[bench->given_count++];
    *datum = (sunder_datum){.type = given->type, .values = values, .leaf = given->term};
    identify(bench, datum);
}

sunder_bench sunder_bench_make(const sunder_toolkit *toolkit, const sunder_example *examples,
                               uint32_t example_count, const sunder_given *givens,
                               uint32_t given_count, int64_t steps, sunder_arena *arena)
{
    sunder_value *outputs = SUNDER_ARENA_NEW(arena, sunder_value, example_count);
    for (uint32_t e = 0; e < example_count; e++)
        outputs[e] = examples[e].output;
    sunder_bench bench = {.toolkit = toolkit,
                          .example_count = example_count,
                          .steps = steps,
                          .target = {.values = outputs},
                          .givens = SUNDER_ARENA_NEW(arena, sunder_datum, given_count)};
    identify(&bench, &bench.target);
    for (uint32_t i = 0; i < given_count; i++)
        add_given(&bench, &givens[i], examples, arena);
    return bench;
}

sunder_state sunder_bench_start(const sunder_bench *bench)
{
    sunder_state state = {
        .givens = bench->givens, .given_count = bench->given_count, .count = bench->given_count};
    for (uint32_t i = 0; i < state.count; i++)
        state.unused |= (uint64_t)(state.givens[i].leaf->kind == SUNDER_TERM_INPUT) << i;
    return state;
}

bool sunder_bench_apply(sunder_bench *bench, const sunder_action *action,
                        const sunder_datum *const *arguments, sunder_arena *arena,
                        sunder_datum *made)
{
    const sunder_type *type = bench->toolkit->types.items[action->result];
    /* Such lists can share their items, and so be far larger than the steps that made them. */
    const bool nested = type->kind == SUNDER_TYPE_LIST && !sunder_type_is_scalar(type->element);
    sunder_value *values = SUNDER_ARENA_NEW(arena, sunder_value, bench->example_count);
    for (uint32_t e = 0; e < bench->example_count; e++) {
        sunder_value operands[SUNDER_MAX_ARITY];
        for (uint32_t i = 0; i < action->arity; i++)
            operands[i] = arguments[i]->values[e];
        sunder_machine machine = {.arena = arena, .steps = bench->steps};
        const bool defined =
            sunder_apply(sunder_action_primitive(action), &machine, operands, &values[e]);
        bench->work +=
            CALL_WORK + STEP_WORK * (uint64_t)(bench->steps - SUNDER_MAX(machine.steps, 0));
        if (!defined || (nested && !sunder_value_fits(type, values[e], (size_t)bench->steps)))
            return false;
    }
    *made = (sunder_datum){
        .type = action->result,
        .values = values,
        .action = action,
        .arguments = sunder_arena_copy(arena, arguments, action->arity * sizeof(sunder_datum *))};
    identify(bench, made);
    return true;
}

bool sunder_bench_play(sunder_bench *bench, const sunder_state *state, const sunder_step_move *move,
                       sunder_arena *arena, sunder_datum *made)
{
    const sunder_action *action = &bench->toolkit->actions.items[move->action];
    const sunder_datum *arguments[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; i < action->arity; i++)
        arguments[i] = sunder_state_variable(state, move->arguments[i]);
    return sunder_bench_apply(bench, action, arguments, arena, made);
}
