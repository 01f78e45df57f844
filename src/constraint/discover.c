#include "constraint/discover.h"

#include <stdlib.h>

#include "base/table.h"
#include "constraint/lookalikes.h"

enum {
    LARGEST_ARITY = 4 /* of a replacement, whose arguments are tried in every order */
};

/* An entry, with int for its type variables. */
typedef struct operation {
    const sunder_term *head;
    uint32_t arity;
    const sunder_type *parameters[SUNDER_MAX_ARITY];
    const sunder_type *result;
} operation;

/* The possible replacements for terms with the same types of inputs and output. */
typedef struct stock {
    sunder_lookalikes *smaller;
    sunder_lookalikes *chains; /* NULL until they are needed */
    uint32_t chains_examined;
} stock;

typedef struct finder {
    SUNDER_VECTOR(operation) operations;
    sunder_trial trial; /* its inputs are the variables of `term` */
    const sunder_term *term;
    sunder_buffer *out;
    const sunder_term *variables[2 * SUNDER_MAX_ARITY];
    sunder_table signatures;
    SUNDER_VECTOR(stock) stocks; /* numbered by `signatures` */
    sunder_arena kept;
    sunder_arena terms; /* for one term at a time */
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
                       .result = plain_type(&f->kept, sunder_type_result(entry->type))};
    for (uint32_t i = 0; i < added.arity; i++) {
        added.parameters[i] = plain_type(&f->kept, sunder_type_parameter(entry->type, i));
        if (!added.parameters[i])
            return;
    }
    if (added.result)
        SUNDER_PUSH(&f->operations, added);
}

static const sunder_term *variable(sunder_arena *arena, uint32_t index)
{
    const char name[] = {'?', (char)('a' + index)};
    const sunder_term term = {.kind = SUNDER_TERM_INPUT,
                              .index = index,
                              .spelling = sunder_arena_string(arena, name, sizeof name)};
    return sunder_arena_copy(arena, &term, sizeof term);
}

static const sunder_term *apply(sunder_arena *arena, const operation *op,
                                const sunder_term *const *arguments)
{
    if (op->arity == 0)
        return op->head;
    const sunder_term **children = SUNDER_ARENA_NEW(arena, const sunder_term *, op->arity + 1);
    children[0] = op->head;
    for (uint32_t i = 0; i < op->arity; i++)
        children[i + 1] = arguments[i];
    const sunder_term term = {
        .kind = SUNDER_TERM_APPLY, .count = op->arity + 1, .children = children};
    return sunder_arena_copy(arena, &term, sizeof term);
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
            arguments[i] = f->variables[f->trial.input_count++];
        }
    return apply(&f->terms, outer, arguments);
}

static void start(finder *f, const operation *outer, uint32_t position, const operation *inner)
{
    sunder_arena_reset(&f->terms);
    f->trial.input_count = 0;
    f->trial.output = outer->result;
    f->term = spread(f, outer, position, inner);
}

/* Gives `op` distinct variables from `next` on, in every way. */
static void list_calls(finder *f, const operation *op, const sunder_term **arguments, uint32_t next,
                       uint32_t used, sunder_candidates *out)
{
    if (next == op->arity) {
        SUNDER_PUSH(out, apply(&f->kept, op, arguments));
        return;
    }
    for (uint32_t i = 0; i < f->trial.input_count; i++)
        if (!(used >> i & 1) && sunder_type_equal(f->trial.inputs[i], op->parameters[next])) {
            arguments[next] = f->variables[i];
            list_calls(f, op, arguments, next + 1, used | 1U << i, out);
        }
}

/* The variables, and each operation on some of them. */
static void list_smaller(finder *f, sunder_candidates *out)
{
    const sunder_term *arguments[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; i < f->trial.input_count; i++)
        if (sunder_type_equal(f->trial.inputs[i], f->trial.output))
            SUNDER_PUSH(out, f->variables[i]);
    EACH_OPERATION (op, f)
        if (op->arity <= LARGEST_ARITY && sunder_type_equal(op->result, f->trial.output))
            list_calls(f, op, arguments, 0, 0, out);
}

static bool is_link(const operation *op, const sunder_type *from, const sunder_type *to)
{
    return op->arity == 1 && sunder_type_equal(op->parameters[0], from) &&
           sunder_type_equal(op->result, to);
}

/* Two operations of one argument, in the order in which such pairs are examined. */
static void list_chains(finder *f, sunder_candidates *out)
{
    EACH_OPERATION (top, f)
        EACH_OPERATION (bottom, f)
            if (is_link(top, bottom->result, f->trial.output) &&
                is_link(bottom, f->trial.inputs[0], bottom->result)) {
                const sunder_term *below = apply(&f->kept, bottom, f->variables);
                SUNDER_PUSH(out, apply(&f->kept, top, &below));
            }
}

/* For the types of the trial. */
static stock *stock_at_hand(finder *f)
{
    sunder_buffer key = {0};
    for (uint32_t i = 0; i < f->trial.input_count; i++)
        sunder_type_pack(&key, f->trial.inputs[i]);
    sunder_type_pack(&key, f->trial.output);
    const uint32_t number = sunder_table_intern(&f->signatures, key.items, key.count);
    free(key.items);
    if (number == f->stocks.count) {
        sunder_candidates smaller = {0};
        list_smaller(f, &smaller);
        SUNDER_PUSH(&f->stocks, (stock){.smaller = sunder_lookalikes_new(&f->trial, smaller)});
    }
    return &f->stocks.items[number];
}

/* The searches for a replacement return NULL if there is none. */
static const sunder_term *find_smaller(finder *f)
{
    return sunder_lookalikes_find(stock_at_hand(f)->smaller, f->term, 0);
}

/* For a term that is a chain. Only later ones count, so that no circle forms. */
static const sunder_term *find_later(finder *f, stock *own)
{
    if (!own->chains) {
        sunder_candidates chains = {0};
        list_chains(f, &chains);
        own->chains = sunder_lookalikes_new(&f->trial, chains);
    }
    return sunder_lookalikes_find(own->chains, f->term, own->chains_examined);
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
    const sunder_term *found = find_smaller(f);
    if (outer->arity == 1 && inner->arity == 1) {
        stock *own = stock_at_hand(f);
        own->chains_examined++;
        found = found ? found : find_later(f, own);
    }
    if (found)
        report(f, "same", " ", found, ")");
}

static void examine_operands(finder *f, const operation *op)
{
    start(f, op, 0, NULL);
    const sunder_term *a = f->variables[0];
    const sunder_term *swapped[SUNDER_MAX_ARITY] = {f->variables[1], a};
    if (sunder_trial_upholds(&f->trial, f->term, apply(&f->terms, op, swapped)))
        report(f, "ordered", " ?a ?b)", NULL, "");
    f->trial.input_count = 1;
    f->term = apply(&f->terms, op, (const sunder_term *[SUNDER_MAX_ARITY]){a, a});
    const sunder_term *found = find_smaller(f);
    if (found)
        report(f, "forbid", ") ; is ", found, "");
}

static void release(finder *f)
{
    for (size_t i = 0; i < f->stocks.count; i++) {
        sunder_lookalikes_free(f->stocks.items[i].smaller);
        sunder_lookalikes_free(f->stocks.items[i].chains);
    }
    free(f->stocks.items);
    free(f->operations.items);
    sunder_table_release(&f->signatures);
    sunder_arena_release(&f->trial.values);
    sunder_arena_release(&f->kept);
    sunder_arena_release(&f->terms);
}

void sunder_discover_redundancies(const sunder_dsl *dsl, uint64_t seed, sunder_buffer *out)
{
    finder f = {.trial.seed = seed, .out = out};
    for (uint32_t i = 0; i < SUNDER_LENGTH(f.variables); i++)
        f.variables[i] = variable(&f.kept, i);
    for (uint32_t i = 0; i < dsl->count; i++)
        add_operation(&f, &dsl->entries[i]);
    sunder_buffer_text(out, "(redundant\n");
    EACH_OPERATION (outer, &f) {
        if (outer->arity == 2 && sunder_type_equal(outer->parameters[0], outer->parameters[1]))
            examine_operands(&f, outer);
        for (uint32_t i = 0; i < outer->arity; i++)
            EACH_OPERATION (inner, &f)
                if (sunder_type_equal(inner->result, outer->parameters[i]))
                    examine_pair(&f, outer, i, inner);
    }
    sunder_buffer_text(out, ")\n");
    release(&f);
}
