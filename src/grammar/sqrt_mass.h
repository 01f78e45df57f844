/* The square-root distribution draws a program x in proportion to sqrt(p(x)). Its mass Z(S) is the
 * sum of sqrt(p(x)) over the programs of S. That soon outgrows a double, so all is in log2. */
#pragma once

#include "grammar/prefix.h"

/* log2 Z of each non-terminal (−infinity for a start without rules), or NULL if the grammar is
 * infinite. Release with free. */
double *sunder_grammar_sqrt_masses(const sunder_grammar *grammar);

/* log2 of the mass of the programs that begin with `rule`. Less its owner's, that is log2 of the
 * probability with which to draw the rule. */
double sunder_rule_sqrt_mass(const sunder_rule *rule, const double *masses);

/* The part of the whole grammar's mass that the prefix holds, from 0 to 1. */
double sunder_prefix_sqrt_part(const sunder_prefix *prefix, const double *masses);
