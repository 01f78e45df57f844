#include "guide/data/dead_code.h"

#include "guide/data/quality.h"
#include "lang/infer.h"

/* A part that a constant can replace is mostly one that any constant can. */
enum {
    CONSTANTS_TRIED = 3
};

typedef struct inspection {
    const sunder_node *root;
    const sunder_grammar *grammar;
    const sunder_inputs *inputs;
    const sunder_value *outputs;
} inspection;

static const sunder_type *type_of(const inspection *in, const sunder_node *node)
{
    return in->grammar->nonterminals[node->nonterminal].type;
}

static bool is_well_typed(const inspection *in)
{
    const sunder_inputs *inputs = in->inputs;
    sunder_error unused;
    const sunder_type *type =
        sunder_term_infer(inputs->arena, &in->root->term, inputs->types, inputs->arity, &unused);
    return type && sunder_type_is_instance(type_of(in, in->root), type);
}

/* A list of other items may do, as in (length (map f xs)). */
static bool can_be(const inspection *in, sunder_node *node, const sunder_term *replacement,
                   const sunder_type *type)
{
    const bool is_alike = sunder_type_equal(type, type_of(in, node));
    if (!is_alike && (node == in->root || type->kind != SUNDER_TYPE_LIST ||
                      type_of(in, node)->kind != SUNDER_TYPE_LIST))
        return false;
    const sunder_term original = node->term;
    node->term = *replacement;
    const bool same =
        (is_alike || is_well_typed(in)) &&
        sunder_program_gives(&in->root->term, in->inputs, type_of(in, in->root), in->outputs);
    node->term = original;
    return same;
}

/* A lambda's body stays within it. */
static bool can_be_part_of(const inspection *in, sunder_node *node, const sunder_node *whole)
{
    for (uint32_t i = 0; i < whole->arity && whole->term.kind != SUNDER_TERM_LAMBDA; i++) {
        const sunder_node *part = whole->arguments[i];
        if (can_be(in, node, &part->term, type_of(in, part)) || can_be_part_of(in, node, part))
            return true;
    }
    return false;
}

static bool can_be_leaf(const inspection *in, sunder_node *node)
{
    /* Without inputs or names, it may well be the long way to write any one constant. */
    uint32_t constants = node->inputs || node->names ? CONSTANTS_TRIED : UINT32_MAX;
    SUNDER_EACH_RULE (rule, in->grammar, node->nonterminal) {
        const sunder_term *leaf = rule->head;
        const bool is_variable = leaf->kind == SUNDER_TERM_INPUT || leaf->kind == SUNDER_TERM_BOUND;
        if (rule->arity > 0 || sunder_is_stand_in(leaf) || (!is_variable && constants == 0))
            continue;
        constants -= !is_variable;
        if (can_be(in, node, leaf, type_of(in, node)))
            return true;
    }
    return false;
}

static bool has_dead_code(const inspection *in, sunder_node *node)
{
    if (node->arity > 0 && (can_be_part_of(in, node, node) || can_be_leaf(in, node)))
        return true;
    for (uint32_t i = 0; i < node->arity; i++)
        if (has_dead_code(in, node->arguments[i]))
            return true;
    return false;
}

bool sunder_tree_has_dead_code(sunder_node *root, const sunder_grammar *grammar,
                               const sunder_inputs *inputs, const sunder_value *outputs)
{
    return has_dead_code(&(inspection){root, grammar, inputs, outputs}, root);
}
