/* Sorting integers, in time linear in their number. */
#pragma once

#include "lang/value.h"

/* Puts `keys` in ascending order. `riders`, unless NULL, move with them; ties keep their order. */
void sunder_sort(sunder_value *keys, sunder_value *riders, size_t length);
