/* The models in configs/models, as part of the program. */
#pragma once

#include "base/buffer.h"

/* False if there is none of that name. */
bool sunder_shipped_model(const char *name, sunder_cursor *bytes);
