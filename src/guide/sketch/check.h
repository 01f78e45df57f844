#pragma once

#include "guide/sketch/outline.h"

/* Whether the grammar derives a completion. If not, the error points at the cause in `text`, and
 * calls the grammar `language`. */
bool sunder_easel_check(const sunder_easel *easel, const sunder_stroke *root, const char *text,
                        const char *language, sunder_error *error);
