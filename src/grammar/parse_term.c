/* From the leaves up: each part of the program gets its cheapest reading as each non-terminal. */
#include <stdlib.h>

#include "base/table.h"
#include "grammar/derive.h"
#include "lang/expression.h"

/* One of the rules whose heads print alike. */
typedef struct homonym {
    uint32_t rule;
    uint32_t owner;
    const struct homonym *next;
} homonym;

typedef struct reading {
    const homonym *root;
    sunder_cost cost;
    const struct reading *arguments[SUNDER_MAX_ARITY];
    struct reading *next; /* as another non-terminal */
} reading;

typedef struct deriver {
    const sunder_grammar *grammar;
    sunder_table heads; /* their texts; numbers `homonyms` */
    SUNDER_VECTOR(const homonym *) homonyms;
    sunder_buffer text;
    sunder_arena arena;
} deriver;

static void index_rule(deriver *d, uint32_t owner, const sunder_rule *rule)
{
    d->text.count = 0;
    sunder_term_print(&d->text, rule->head);
    const uint32_t number = sunder_table_intern(&d->heads, d->text.items, d->text.count);
    if (number == d->homonyms.count)
        SUNDER_PUSH(&d->homonyms, NULL);
    const homonym entry = {(uint32_t)(rule - d->grammar->rules), owner, d->homonyms.items[number]};
    d->homonyms.items[number] = sunder_arena_copy(&d->arena, &entry, sizeof entry);
}

/* A head is an atom or, like (- 1) and (_ extract 7 0), a list of atoms. */
static const homonym *rules_headed(deriver *d, const sunder_expression *head)
{
    for (size_t i = 0; i < head->count; i++)
        if (!head->items[i].atom)
            return NULL;
    d->text.count = 0;
    sunder_expression_print(&d->text, head);
    uint32_t number = 0;
    return sunder_table_find(&d->heads, d->text.items, d->text.count, &number)
               ? d->homonyms.items[number]
               : NULL;
}

static reading *reading_as(reading *readings, uint32_t nonterminal)
{
    while (readings && readings->root->owner != nonterminal)
        readings = readings->next;
    return readings;
}

static void try_rule(deriver *d, const homonym *root, reading *const *arguments, size_t count,
                     reading **readings)
{
    const sunder_rule *rule = &d->grammar->rules[root->rule];
    if (rule->arity != count)
        return;
    reading tried = {.root = root, .cost = rule->cost};
    for (uint32_t i = 0; i < count; i++) {
        tried.arguments[i] = reading_as(arguments[i], rule->arguments[i]);
        if (!tried.arguments[i])
            return;
        tried.cost = SUNDER_MIN(tried.cost + tried.arguments[i]->cost, SUNDER_COST_INFINITE);
    }
    reading *known = reading_as(*readings, root->owner);
    tried.next = known ? known->next : *readings;
    if (!known)
        *readings = sunder_arena_copy(&d->arena, &tried, sizeof tried);
    else if (tried.cost < known->cost)
        *known = tried;
}

static reading *readings_of(deriver *d, const sunder_expression *part)
{
    reading *readings = NULL;
    reading *arguments[SUNDER_MAX_ARITY];
    for (const homonym *leaf = rules_headed(d, part); leaf; leaf = leaf->next)
        try_rule(d, leaf, arguments, 0, &readings);
    if (part->count < 2 || part->count - 1 > SUNDER_MAX_ARITY)
        return readings;
    for (size_t i = 1; i < part->count; i++)
        arguments[i - 1] = readings_of(d, &part->items[i]);
    for (const homonym *root = rules_headed(d, part->items); root; root = root->next)
        try_rule(d, root, arguments, part->count - 1, &readings);
    return readings;
}

static void append_rules(const sunder_grammar *grammar, const reading *part, sunder_derivation *out)
{
    SUNDER_PUSH(out, part->root->rule);
    for (uint32_t i = 0; i < grammar->rules[part->root->rule].arity; i++)
        append_rules(grammar, part->arguments[i], out);
}

/* Appends the cheapest derivation that prints as `program`. False if the grammar has none. */
static bool derive(const sunder_grammar *grammar, const sunder_expression *program,
                   sunder_derivation *derivation)
{
    deriver d = {.grammar = grammar};
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        SUNDER_EACH_RULE (rule, grammar, i)
            index_rule(&d, i, rule);
    const reading *whole = reading_as(readings_of(&d, program), SUNDER_START);
    if (whole)
        append_rules(grammar, whole, derivation);
    sunder_table_release(&d.heads);
    free(d.homonyms.items);
    free(d.text.items);
    sunder_arena_release(&d.arena);
    return whole != NULL;
}

const sunder_term *sunder_grammar_parse_term(const sunder_grammar *grammar, const char *text,
                                             sunder_arena *arena, sunder_error *error)
{
    sunder_arena syntax = {0};
    sunder_derivation derivation = {0};
    sunder_expression all;
    const bool derived = sunder_expression_read(&syntax, text, &all, error) &&
                         ((all.count == 1 && derive(grammar, all.items, &derivation)) ||
                          sunder_fail(error, "the grammar does not derive this program"));
    const sunder_term *term =
        derived ? sunder_grammar_term(grammar, derivation.items, arena) : NULL;
    free(derivation.items);
    sunder_arena_release(&syntax);
    return term;
}
