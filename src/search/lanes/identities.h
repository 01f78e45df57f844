/* Laws by which an operation on open operands is just one of them, such as x + 0 = x. */
#pragma once

#include "search/lanes/residual.h"

/* NULL if the primitive's operation has none. */
sunder_identity *sunder_identity_find(const sunder_primitive *primitive);
