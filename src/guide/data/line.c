#include "guide/data/line.h"

#include <string.h>

#include "guide/data/quality.h"

enum {
    MOST_VARIABLES = SUNDER_MAX_GENERATED_INPUTS + SUNDER_MAX_GENERATED_SIZE,
    FUEL_PER_STATEMENT = 40,
    PATIENCE = 16, /* failures in a row, after which the last statement goes */
};

/* A bit for each variable. */
typedef uint64_t variables;

typedef struct line {
    const sunder_repertoire *repertoire;
    sunder_inputs *inputs;
    uint32_t count; /* of variables */
    /* By variable; the inputs have only types. */
    uint32_t types[MOST_VARIABLES];
    sunder_statement statements[MOST_VARIABLES];
    variables used[MOST_VARIABLES + 1]; /* by the statements before it */
    variables *by_type;                 /* also has bits past the last variable */
    sunder_value values[SUNDER_MAX_GENERATED_EXAMPLES][MOST_VARIABLES];
} line;

static variables only(uint32_t variable)
{
    return (variables)1 << variable;
}

static variables arguments_of(const sunder_statement *statement)
{
    variables used = 0;
    for (uint32_t i = 0; i < statement->arity; i++)
        used |= only(statement->arguments[i]);
    return used;
}

static variables so_far(const line *l, variables set)
{
    return set & (only(l->count) - 1);
}

/* Counts in the variable that lies past the last. */
static void advance(line *l, variables arguments)
{
    for (uint32_t type = 0; type < l->repertoire->type_count; type++)
        l->by_type[type] = so_far(l, l->by_type[type]);
    l->by_type[l->types[l->count]] |= only(l->count);
    l->used[l->count + 1] = l->used[l->count] | arguments;
    l->count++;
}

static const sunder_type *type_of(const line *l, uint32_t variable)
{
    return l->repertoire->types[l->types[variable]];
}

static uint32_t any_of(sunder_random *random, variables set)
{
    for (uint64_t skipped = sunder_random_below(random, __builtin_popcountll(set)); skipped-- > 0;)
        set &= set - 1;
    return (uint32_t)__builtin_ctzll(set);
}

static bool run(const line *l, uint32_t variable, sunder_value *values)
{
    sunder_machine machine = sunder_inputs_machine(l->inputs);
    return sunder_statement_run(&l->statements[variable], &machine, values, &values[variable]);
}

static bool run_modestly(const line *l, uint32_t variable, sunder_value *values)
{
    return run(l, variable, values) &&
           sunder_inputs_admit(l->inputs, type_of(l, variable), values[variable]);
}

static bool run_newest(void *context, const sunder_value *row, uint32_t index)
{
    (void)row;
    line *l = context;
    return run_modestly(l, l->count, l->values[index]);
}

static bool run_all(void *context, const sunder_value *row, uint32_t index)
{
    line *l = context;
    sunder_value values[MOST_VARIABLES];
    memcpy(values, row, l->inputs->arity * sizeof *row);
    for (uint32_t v = l->inputs->arity; v <= l->count; v++)
        if (!run_modestly(l, v, values))
            return false;
    memcpy(l->values[index], values, (l->count + 1) * sizeof *values);
    return true;
}

static void copy_values(const line *l, uint32_t variable, sunder_value *values)
{
    for (uint32_t i = 0; i < l->inputs->count; i++)
        values[i] = l->values[i][variable];
}

static bool is_new(const line *l, uint32_t variable)
{
    for (uint32_t earlier = 0; earlier < variable; earlier++) {
        bool same = l->types[earlier] == l->types[variable];
        for (uint32_t i = 0; same && i < l->inputs->count; i++)
            same = sunder_value_equal(type_of(l, variable), l->values[i][earlier],
                                      l->values[i][variable]);
        if (same)
            return false;
    }
    return true;
}

/* Adds the statement that lies past the last variable, if it is worth having. */
static bool add(line *l)
{
    if (!sunder_inputs_suit(l->inputs, run_newest, run_all, l))
        return false;
    sunder_value values[SUNDER_MAX_GENERATED_EXAMPLES];
    copy_values(l, l->count, values);
    if ((l->statements[l->count].arity > 0 &&
         !sunder_values_are_telling(type_of(l, l->count), values, l->inputs->count)) ||
        !is_new(l, l->count))
        return false;
    advance(l, arguments_of(&l->statements[l->count]));
    return true;
}

/* Puts a statement past the last variable, with unused variables for arguments where it can.
 * False if the `left` that are to follow could not use up the rest. */
static bool propose(line *l, uint32_t left, bool evenly)
{
    sunder_random *random = l->inputs->random;
    const sunder_instance *operation =
        sunder_repertoire_draw(l->repertoire, random, evenly, left == 0, &l->types[l->count]);
    sunder_statement *made = &l->statements[l->count];
    *made = (sunder_statement){operation->entry->term, .arity = operation->arity};
    variables unused = so_far(l, ~l->used[l->count]);
    const uint64_t first = sunder_random_below(random, SUNDER_MAX(made->arity, 1));
    for (uint32_t i = 0; i < made->arity; i++) {
        const uint64_t position = (first + i) % made->arity;
        const variables fitting = so_far(l, l->by_type[operation->arguments[position]]);
        if (!fitting)
            return false;
        const bool thrifty = (fitting & unused) && sunder_random_percent(random, i ? 70 : 85);
        made->arguments[position] = any_of(random, thrifty ? fitting & unused : fitting);
        unused &= ~only(made->arguments[position]);
    }
    /* Only so many as every other statement can join, lest all programs end in joins. */
    const uint32_t joins = (left + 1) / 2 + (l->count + left < 2 * l->inputs->arity);
    return (uint32_t)__builtin_popcountll(unused) <=
           SUNDER_MIN(joins, left) * (l->repertoire->widest - 1);
}

/* Whether the outputs stay the same if `variable` takes the values of an earlier one. */
static bool can_give_way(const line *l, uint32_t variable, uint32_t earlier)
{
    const uint32_t last = l->count - 1;
    for (uint32_t i = 0; i < l->inputs->count; i++) {
        sunder_value values[MOST_VARIABLES];
        memcpy(values, l->values[i], l->count * sizeof *values);
        values[variable] = values[earlier];
        variables changed = only(variable);
        for (uint32_t v = variable + 1; v <= last; v++) {
            if (!(arguments_of(&l->statements[v]) & changed))
                continue;
            if (!run(l, v, values))
                return false;
            changed |= only(v);
        }
        if (!sunder_value_equal(type_of(l, last), l->values[i][last], values[last]))
            return false;
    }
    return true;
}

/* Builds the line anew with `earlier` for `variable`, and without what is then of no use. */
static void bypass(line *l, uint32_t variable, uint32_t earlier)
{
    const uint32_t count = l->count;
    variables needed = only(variable == count - 1 ? earlier : count - 1);
    for (uint32_t v = count; v-- > l->inputs->arity;) {
        sunder_statement *statement = &l->statements[v];
        for (uint32_t i = 0; i < statement->arity; i++)
            if (statement->arguments[i] == variable)
                statement->arguments[i] = earlier;
        needed |= needed & only(v) ? arguments_of(statement) : 0;
    }
    uint32_t numbers[MOST_VARIABLES];
    for (l->count = 0; l->count < l->inputs->arity || (needed & only(l->count)); l->count++)
        numbers[l->count] = l->count;
    for (uint32_t v = l->count; v < count; v++) {
        if (!(needed & only(v)))
            continue;
        numbers[v] = l->count;
        l->types[l->count] = l->types[v];
        sunder_statement *moved = &l->statements[l->count];
        *moved = l->statements[v];
        for (uint32_t i = 0; i < moved->arity; i++)
            moved->arguments[i] = numbers[moved->arguments[i]];
        if (!add(l))
            return;
    }
}

/* Whether there was a statement to take out. */
static bool remove_dead_code(line *l)
{
    for (uint32_t variable = l->count; variable-- > l->inputs->arity;) {
        for (uint32_t earlier = variable; earlier-- > 0;) {
            if (l->types[earlier] == l->types[variable] && can_give_way(l, variable, earlier)) {
                bypass(l, variable, earlier);
                return true;
            }
        }
    }
    return false;
}

static void hand_over(const line *l, sunder_sample *sample)
{
    sunder_arena *arena = l->inputs->arena;
    const uint32_t arity = l->inputs->arity;
    sunder_variable *all = SUNDER_ARENA_NEW(arena, sunder_variable, l->count);
    for (uint32_t v = 0; v < l->count; v++) {
        sunder_value *values = SUNDER_ARENA_NEW(arena, sunder_value, l->inputs->count);
        copy_values(l, v, values);
        all[v] = (sunder_variable){type_of(l, v), values};
    }
    sample->variables = all;
    sample->statement_count = l->count - arity;
    sample->statements = sunder_arena_copy(arena, l->statements + arity,
                                           sample->statement_count * sizeof *l->statements);
    sample->solution =
        sunder_statements_term(sample->statements, sample->statement_count, arity, arena);
}

bool sunder_line_draw(const sunder_repertoire *repertoire, uint32_t length, sunder_inputs *inputs,
                      sunder_sample *sample)
{
    if (repertoire->final_count == 0)
        return false;
    line *l = SUNDER_ARENA_NEW(inputs->arena, line, 1);
    l->repertoire = repertoire;
    l->inputs = inputs;
    l->by_type = SUNDER_ARENA_NEW(inputs->arena, variables, repertoire->type_count);
    memset(l->by_type, 0, repertoire->type_count * sizeof *l->by_type);
    memcpy(l->types, repertoire->inputs, sizeof repertoire->inputs);
    l->used[0] = 0;
    for (l->count = 0; l->count < inputs->arity;)
        advance(l, 0);
    for (uint32_t i = 0; i < inputs->count; i++)
        memcpy(l->values[i], inputs->rows[i], inputs->arity * sizeof(sunder_value));
    const uint32_t wanted = inputs->arity + length;
    const bool evenly = sunder_random_below(inputs->random, 2);
    for (uint32_t fuel = FUEL_PER_STATEMENT * length, failures = 0; fuel > 0; fuel--) {
        failures = propose(l, wanted - l->count - 1, evenly) && add(l) ? 0 : failures + 1;
        if (failures == PATIENCE) {
            l->count -= l->count > inputs->arity;
            failures = 0;
        }
        if (l->count == wanted && !remove_dead_code(l)) {
            hand_over(l, sample);
            return true;
        }
    }
    return false;
}
