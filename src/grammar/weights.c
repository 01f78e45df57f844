#include "grammar/weights.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/random.h"
#include "grammar/logarithm.h"
#include "grammar/mass.h"
#include "grammar/weight_table.h"

enum {
    LARGEST_FILE = 16 << 20
};

/* In a random PCFG, each rule is this much less likely than the one before, on average. */
static const double random_decay = 0.7;

struct sunder_weights {
    bool random;
    uint64_t seed;
    const char *name; /* of the file */
    sunder_weight_table table;
};

sunder_weights *sunder_weights_parse(const char *name, const char *text, sunder_error *error)
{
    sunder_weights *weights = SUNDER_NEW(sunder_weights, 1);
    weights->name = sunder_arena_string(&weights->table.arena, name, strlen(name));
    if (sunder_weight_table_parse(&weights->table, text, error))
        return weights;
    sunder_fail_in(error, name);
    sunder_weights_free(weights);
    return NULL;
}

sunder_weights *sunder_weights_load(const char *source, uint64_t seed, sunder_error *error)
{
    const bool random = strcmp(source, "random") == 0;
    if (random || strcmp(source, "uniform") == 0) {
        sunder_weights *weights = SUNDER_NEW(sunder_weights, 1);
        *weights = (sunder_weights){.random = random, .seed = seed};
        return weights;
    }
    sunder_buffer text = {0};
    sunder_weights *weights = sunder_read_text(source, LARGEST_FILE, &text, error)
                                  ? sunder_weights_parse(source, text.items, error)
                                  : NULL;
    free(text.items);
    return weights;
}

void sunder_weights_free(sunder_weights *weights)
{
    if (weights)
        sunder_arena_release(&weights->table.arena);
    free(weights);
}

static const sunder_dsl_entry *find_entry(const sunder_dsl *dsl, const char *name)
{
    for (uint32_t i = 0; i < dsl->count; i++)
        if (strcmp(dsl->entries[i].name, name) == 0)
            return &dsl->entries[i];
    return NULL;
}

/* Any input may be named, since one file serves tasks with different numbers of them. */
static bool is_input(const char *name)
{
    if (strncmp(name, "var", 3) != 0)
        return false;
    const size_t digits = strspn(name + 3, "0123456789");
    return digits > 0 && name[3 + digits] == '\0' && (digits == 1 || name[3] != '0');
}

static bool check_names(const sunder_weight_section *section, const sunder_dsl *dsl,
                        sunder_error *error)
{
    for (size_t i = 0; i < section->count; i++) {
        const char *name = section->weights[i].name;
        const bool of_lambdas = dsl->lambda_depth > 0 && (strcmp(name, SUNDER_LAMBDA_NAME) == 0 ||
                                                          strcmp(name, SUNDER_BOUND_NAME) == 0);
        if (!is_input(name) && !of_lambdas && !find_entry(dsl, name))
            return sunder_fail(error, "\"%s\" has a weight, but the DSL %s has no such name", name,
                               dsl->name);
    }
    return true;
}

static bool check_parent(const sunder_weight_section *section, const sunder_dsl *dsl,
                         sunder_error *error)
{
    const sunder_dsl_entry *parent = find_entry(dsl, section->parent);
    const uint32_t arity = parent ? sunder_type_arity(parent->type) : 0;
    if (arity == 0)
        return sunder_fail(error, "the parent \"%s\" is no function of the DSL %s", section->parent,
                           dsl->name);
    return section->position < arity || section->position == SUNDER_ANY_POSITION ||
           sunder_fail(error, "\"%s\" has no position %u; they run from 0 to %u", parent->name,
                       section->position, arity - 1);
}

bool sunder_weights_check(const sunder_weights *weights, const sunder_dsl *dsl, sunder_error *error)
{
    bool suits = check_names(&weights->table.top, dsl, error);
    for (size_t i = 0; suits && i < weights->table.context_count; i++) {
        const sunder_weight_section *section = &weights->table.contexts[i];
        suits = (check_parent(section, dsl, error) && check_names(section, dsl, error)) ||
                sunder_fail_in(error, section->place);
    }
    return suits || sunder_fail_in(error, weights->name);
}

bool sunder_weights_depend_on(const sunder_weights *weights, const char *parent, uint32_t position)
{
    return weights->random || sunder_weight_table_find(&weights->table, parent, position) ||
           sunder_weight_table_find(&weights->table, parent, SUNDER_ANY_POSITION);
}

sunder_cost sunder_weights_cost(const sunder_weights *weights, const char *parent,
                                uint32_t position, const char *name)
{
    const sunder_weight_section *const sections[] = {
        sunder_weight_table_find(&weights->table, parent, position),
        sunder_weight_table_find(&weights->table, parent, SUNDER_ANY_POSITION),
        &weights->table.top,
    };
    for (size_t i = 0; i < SUNDER_LENGTH(sections); i++) {
        const sunder_cost *cost =
            sections[i] ? sunder_weight_section_find(sections[i], name) : NULL;
        if (cost)
            return *cost;
    }
    return 0;
}

/* The i-th rule of a random order weighs U(0,1) · decay^i. The costs are shuffled as they come. */
static void draw_costs(sunder_rule *rules, uint32_t count, sunder_random random)
{
    const double step = -sunder_log2(random_decay);
    for (uint32_t i = 0; i < count; i++) {
        sunder_rule *chosen = &rules[sunder_random_below(&random, i + 1)];
        rules[i].cost = chosen->cost;
        chosen->cost = sunder_cost_of_bits(i * step - sunder_log2(sunder_random_fraction(&random)));
    }
}

void sunder_weights_finish(const sunder_weights *weights, sunder_grammar *grammar)
{
    for (uint32_t i = 0; weights->random && i < grammar->nonterminal_count; i++)
        draw_costs(grammar->rules + grammar->nonterminals[i].first_rule,
                   grammar->nonterminals[i].rule_count, sunder_random_stream(weights->seed, i));
    sunder_grammar_normalise(grammar);
}
