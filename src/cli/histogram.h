/* How generated tasks are spread, before and after homogenization. */
#pragma once

#include "guide/data/generator.h"

/* On standard error: a table for each salient variable that the tasks have. */
void sunder_show_histograms(const sunder_homogenizer *homogenizer);
