/* Which examples a bank computes on. */
#pragma once

#include "search/judge.h"

/* Numbers of examples. Release with free(selection.items). */
typedef SUNDER_VECTOR(uint32_t) sunder_selection;

/* The judge's first few examples and those that `position` adds, which it moves up in the judge's
 * order: a program that fails a later example there has passed all of these. */
sunder_selection sunder_select_examples(sunder_judge *judge, const sunder_position *position);
