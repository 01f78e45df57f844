/* The words that no new primitive may have for its name. */
#pragma once

#include <stdbool.h>

/* Whether it means something else in a program or a DSL file: a constant, a keyword, an input, a
 * bound name as it prints, or a class of weights. */
bool sunder_is_reserved(const char *name);
