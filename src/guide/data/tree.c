#include "guide/data/tree.h"

#include <math.h>
#include <string.h>

#include "guide/data/phrases.h"
#include "guide/data/quality.h"

enum {
    FAMILY_TRIES = 3,
    RULE_TRIES = 4, /* within a family, on the same large arguments */
    FUEL_PER_NODE = 3,
    LARGEST_CONSTANT = 3, /* in nodes */
    /* Programs that do something have far more of these than a uniform grammar gives them. */
    INPUT_WEIGHT = 8,
    BOUND_WEIGHT = 12,
    LAMBDA_WEIGHT = 4,
};

/* Their values are such as no DSL lists. */
static const sunder_string no_text = {1, L"\xFFFF"};
static const sunder_term any_string = {SUNDER_TERM_LITERAL, .spelling = "mined string",
                                       .literal = {&sunder_string_type, {.string = &no_text}}};
static const sunder_term any_integer = {SUNDER_TERM_LITERAL, .spelling = "mined integer",
                                        .literal = {&sunder_int_type, {INT64_MIN}}};

typedef struct grower {
    const sunder_grammar *grammar;
    const sunder_sized *sized;
    sunder_inputs *inputs;
    uint32_t size; /* of the whole tree */
    int64_t fuel;
    uint32_t recent; /* a bit for each input that has had its turn */
} grower;

/* One run of a node on the examples. */
typedef struct probe {
    const sunder_inputs *inputs;
    const sunder_term *term;
    const sunder_type *type;
    sunder_value *values;
} probe;

const sunder_dsl *sunder_tree_language(const sunder_dsl *dsl, sunder_arena *arena)
{
    sunder_dsl *made = sunder_arena_copy(arena, dsl, sizeof *dsl);
    sunder_dsl_entry *entries = SUNDER_ARENA_NEW(arena, sunder_dsl_entry, dsl->count + 2);
    made->entries = memcpy(entries, dsl->entries, dsl->count * sizeof *entries);
    if (dsl->mined_strings) {
        entries[made->count] = sunder_dsl_entry_of(arena, &any_string);
        entries[made->count++].weight = 4 * dsl->mined_weight;
    }
    if (dsl->mined_integers) {
        entries[made->count] = sunder_dsl_entry_of(arena, &any_integer);
        entries[made->count++].weight = dsl->mined_weight / 4;
    }
    made->input_weight = fmax(dsl->input_weight, INPUT_WEIGHT);
    made->bound_weight = fmax(dsl->bound_weight, BOUND_WEIGHT);
    made->lambda_weight = fmax(dsl->lambda_weight, LAMBDA_WEIGHT);
    return made;
}

bool sunder_is_stand_in(const sunder_term *head)
{
    return head->kind == SUNDER_TERM_LITERAL && head->spelling;
}

static sunder_value draw_constant(const sunder_inputs *inputs, const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_INT)
        return (sunder_value){sunder_random_between(inputs->random, -5, 30)};
    const uint64_t input = sunder_random_below(inputs->random, inputs->arity);
    const sunder_string text = inputs->types[input]->kind == SUNDER_TYPE_STRING
                                   ? *inputs->rows[0][input].string
                                   : (sunder_string){0};
    const sunder_string constant = sunder_phrase_constant(inputs->random, text);
    return (sunder_value){.string = sunder_arena_copy(inputs->arena, &constant, sizeof constant)};
}

/* Inputs of one type take turns, since a tree that leaves one out is lost. */
static const sunder_rule *take_turn(grower *g, const sunder_family *family,
                                    const sunder_rule *drawn)
{
    if (drawn->head->kind != SUNDER_TERM_INPUT)
        return drawn;
    uint32_t peers = 0;
    for (uint32_t i = 0; i < family->count && (g->recent >> drawn->head->index & 1); i++) {
        const sunder_term *head = family->rules[i]->head;
        if (head->kind != SUNDER_TERM_INPUT)
            continue;
        peers |= 1U << head->index;
        drawn = g->recent >> head->index & 1 ? drawn : family->rules[i];
    }
    if (g->recent >> drawn->head->index & 1)
        g->recent &= ~peers;
    g->recent |= 1U << drawn->head->index;
    return drawn;
}

static void make_leaf(const grower *g, sunder_node *node, const sunder_term *head)
{
    node->term = *head;
    node->inputs = head->kind == SUNDER_TERM_INPUT ? 1U << head->index : 0;
    node->names = head->kind == SUNDER_TERM_BOUND ? UINT64_C(1) << SUNDER_MIN(head->index, 63) : 0;
    if (sunder_is_stand_in(head)) {
        node->term.spelling = NULL;
        node->term.literal.value = draw_constant(g->inputs, head->literal.type);
    }
}

/* Puts the head over the node's arguments. False for a lambda that ignores its parameters. */
static bool make_branch(sunder_node *node, const sunder_term *head)
{
    node->term = (sunder_term){SUNDER_TERM_APPLY, node->arity + 1, .children = node->children};
    node->children[0] = head;
    node->inputs = 0;
    node->names = 0;
    for (uint32_t i = 0; i < node->arity; i++) {
        node->children[i + 1] = &node->arguments[i]->term;
        node->inputs |= node->arguments[i]->inputs;
        node->names |= node->arguments[i]->names;
    }
    if (head->kind != SUNDER_TERM_LAMBDA)
        return true;
    node->term =
        (sunder_term){SUNDER_TERM_LAMBDA, 1, node->children + 1, .parameters = head->parameters};
    const bool uses_parameter = node->names & ((UINT64_C(1) << head->parameters) - 1);
    node->names >>= head->parameters;
    return uses_parameter;
}

static const sunder_type *type_of(const grower *g, const sunder_node *node)
{
    return g->grammar->nonterminals[node->nonterminal].type;
}

static bool run_row(void *context, const sunder_value *row, uint32_t index)
{
    const probe *p = context;
    sunder_machine machine = sunder_inputs_machine(p->inputs);
    return sunder_evaluate(&machine, p->term, row, &p->values[index]) &&
           sunder_inputs_admit(p->inputs, p->type, p->values[index]);
}

/* Replaces the examples on which the node fails, if they are few. */
static bool run_node(const grower *g, const sunder_node *node, sunder_value *values)
{
    probe p = {g->inputs, &node->term, type_of(g, node), values};
    return sunder_inputs_suit(g->inputs, run_row, run_row, &p);
}

/* Whether an input or a part of the node already has these values. */
static bool repeats_part(const grower *g, const sunder_node *node, const sunder_type *type,
                         const sunder_value *values)
{
    for (uint32_t i = 0; i < node->arity; i++) {
        const sunder_node *part = node->arguments[i];
        if ((part->values && sunder_type_equal(type_of(g, part), type) &&
             sunder_values_are_equal(type, part->values, values, g->inputs->count)) ||
            repeats_part(g, part, type, values))
            return true;
    }
    return false;
}

/* Only a part with data for its value and without free names can be run alone. */
static bool is_promising(const grower *g, sunder_node *node, uint32_t size)
{
    const sunder_type *type = type_of(g, node);
    node->values = NULL;
    if (size == g->size && node->inputs != (1U << g->inputs->arity) - 1)
        return false;
    if (node->names || type->kind == SUNDER_TYPE_FUNCTION || (size == 1 && !node->inputs))
        return true;
    /* Strings that need no input are mined, not computed. */
    if (!node->inputs && (size > LARGEST_CONSTANT || type->kind == SUNDER_TYPE_STRING))
        return false;
    sunder_value *values = SUNDER_ARENA_NEW(g->inputs->arena, sunder_value, g->inputs->count);
    node->values = values;
    if (!run_node(g, node, values))
        return false;
    return !node->inputs || (sunder_values_are_telling(type, values, g->inputs->count) &&
                             !repeats_part(g, node, type, values));
}

static bool guards(const sunder_rule *rule, uint32_t position)
{
    const sunder_primitive *callee = sunder_rule_callee(rule);
    return callee && callee->conditional && position > 0;
}

static sunder_node *grow(grower *g, uint32_t nonterminal, uint32_t size, bool guarded);

/* Another try keeps the arguments that have been run, unless they are leaves or constants. */
static bool grow_arguments(grower *g, sunder_node *node, const sunder_rule *rule,
                           const uint32_t *sizes, bool guarded)
{
    for (uint32_t i = 0; i < node->arity; i++) {
        const sunder_node *old = node->arguments[i];
        if (old && old->values && old->inputs && sizes[i] > 1)
            continue;
        node->arguments[i] = grow(g, rule->arguments[i], sizes[i], guarded || guards(rule, i));
        if (!node->arguments[i])
            return false;
    }
    return true;
}

/* A part that is `guarded` by a condition need not be defined everywhere. */
static sunder_node *grow(grower *g, uint32_t nonterminal, uint32_t size, bool guarded)
{
    sunder_random *random = g->inputs->random;
    sunder_node *node = SUNDER_ARENA_NEW(g->inputs->arena, sunder_node, 1);
    for (uint32_t families = 0; families < FAMILY_TRIES; families++) {
        uint32_t sizes[SUNDER_MAX_ARITY];
        const sunder_family *family = sunder_sized_draw(g->sized, random, nonterminal, size, sizes);
        *node = (sunder_node){.arity = family->rules[0]->arity, .nonterminal = nonterminal};
        for (uint32_t rules = 0; rules < RULE_TRIES; rules++) {
            const sunder_rule *rule = sunder_family_draw(family, random);
            if (size > 1 && g->fuel-- <= 0)
                return NULL;
            if (size == 1)
                make_leaf(g, node, take_turn(g, family, rule)->head);
            else if (!grow_arguments(g, node, rule, sizes, guarded))
                break;
            else if (!make_branch(node, rule->head))
                continue;
            if (guarded || is_promising(g, node, size))
                return node;
        }
    }
    return NULL;
}

sunder_node *sunder_tree_draw(const sunder_grammar *grammar, const sunder_sized *sized,
                              uint32_t size, sunder_inputs *inputs, sunder_value *outputs)
{
    grower g = {grammar, sized, inputs, size, .fuel = (int64_t)FUEL_PER_NODE * size};
    sunder_node *root = grow(&g, SUNDER_START, size, false);
    if (!root || !root->values)
        return NULL;
    memcpy(outputs, root->values, inputs->count * sizeof *outputs);
    return root;
}
