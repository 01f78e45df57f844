/* Finding the parts of a tree that make no difference. */
#pragma once

#include "guide/data/tree.h"

/* Whether the tree keeps its outputs when some part gives way to a part of its own, or to a leaf.
 * It is changed meanwhile, and restored. */
bool sunder_tree_has_dead_code(sunder_node *root, const sunder_grammar *grammar,
                               const sunder_inputs *inputs, const sunder_value *outputs);
