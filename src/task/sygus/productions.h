#pragma once

#include "task/sygus/script.h"

#define SUNDER_MAX_RULE_WEIGHT 100

/* Gives the task, whose examples are complete, the grammar of the synth-fun or the usual one. */
bool sunder_script_grammar(sunder_script *script);
