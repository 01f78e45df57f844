#pragma once

#include "task/sygus/script.h"

/* Carries out a constraint command: adds the examples that it gives, or refuses it. */
bool sunder_script_constrain(sunder_script *script, const sunder_expression *command);
