/* Cheapest programs. `costs` are those of sunder_grammar_cheapest. */
#pragma once

#include "grammar/prefix.h"

#define SUNDER_NO_RULE UINT32_MAX

/* By non-terminal, the first rule of a cheapest program; SUNDER_NO_RULE for a start without rules.
 * Following them always ends, even where a cycle costs nothing. Release with free. */
uint32_t *sunder_cheapest_rules(const sunder_grammar *grammar, const sunder_cost *costs);

/* The cost of the cheapest program that completes the prefix. */
sunder_cost sunder_prefix_cheapest(const sunder_prefix *prefix, const sunder_cost *costs);
