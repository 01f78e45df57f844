/* Straight-line programs, run on the inputs as they grow. */
#pragma once

#include "guide/data/inputs.h"
#include "guide/data/repertoire.h"
#include "guide/data/sample.h"

/* Gives the sample so many statements, with their variables and their term. Each is defined, is
 * telling, and cannot give way to an earlier variable. To that end it may replace examples. False
 * if it finds none soon. */
bool sunder_line_draw(const sunder_repertoire *repertoire, uint32_t length, sunder_inputs *inputs,
                      sunder_sample *sample);
