#pragma once

#include "search/scout.h"

/* Each non-terminal has exactly the rules of one of the original's, and their arguments correspond
 * likewise. So derivations match one to one, however many there are. */
void assert_copies(const sunder_guided *guided, const sunder_grammar *original);
