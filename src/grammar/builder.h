/* Making a grammar from non-terminals and rules that come in any order. */
#pragma once

#include "grammar/grammar.h"

/* All zeros is an empty builder. Types, heads and parents' names are borrowed until the end. */
typedef struct sunder_builder {
    SUNDER_VECTOR(sunder_nonterminal) nonterminals;
    SUNDER_VECTOR(sunder_rule) rules;
    SUNDER_VECTOR(uint32_t) owners; /* of each rule */
    sunder_arena arena;             /* ends with the builder */
} sunder_builder;

/* Returns its number; the first is the start. `first_rule` and `rule_count` are ignored. */
uint32_t sunder_builder_nonterminal(sunder_builder *builder, sunder_nonterminal nonterminal);
/* Copies the arguments, which may name non-terminals that come later. */
void sunder_builder_rule(sunder_builder *builder, uint32_t owner, sunder_rule rule);

/* That a grammar may have within the allowance of memory. */
size_t sunder_most_rules(void);
/* False, with a message for the user, if `count` more rules would be too many, or beyond the
 * allowance. */
bool sunder_builder_has_room(const sunder_builder *builder, size_t count, sunder_error *error);

/* Leaves out whatever no whole program uses, and numbers the rest breadth first from the start.
 * Each non-terminal's rules keep their order and costs. The grammar owns a copy of all that was
 * borrowed; rules that shared a head still do. Releases the builder. */
sunder_grammar *sunder_builder_finish(sunder_builder *builder, const sunder_type *type);
void sunder_builder_release(sunder_builder *builder);
