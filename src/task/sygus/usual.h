/* What stands in for the parts of a grammar that a file leaves open. */
#pragma once

#include "task/sygus/script.h"

typedef struct sunder_leaves {
    const sunder_typed_term *items; /* may repeat */
    size_t count;
    bool complete; /* every value of the sort is among them */
} sunder_leaves;

/* For (Constant sort): a few common ones, and those that the task's examples suggest. */
sunder_leaves sunder_usual_constants(sunder_script *script, const sunder_type *type);

/* For a synth-fun without a grammar: the operators of the sorts in its signature, as a list of
 * (name sort (rule ...)) that begins with the start. Its place is that of the synth-fun. */
const sunder_expression *sunder_usual_grammar(sunder_script *script);
