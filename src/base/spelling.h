/* Telling a slip of the keyboard from another word. */
#pragma once

#include <stdbool.h>

/* Equal but for case and one slip: a letter added, dropped or changed, or two swapped. */
bool sunder_resembles(const char *typed, const char *word);
