/* The notes that say how a model was made. */
#pragma once

#include "guide/train/course.h"

void sunder_origin_put(sunder_archive *model, const sunder_course *course, uint32_t ranks);

bool sunder_origin_check_dsl(const sunder_archive *model, const sunder_dsl *dsl,
                             sunder_error *error);
/* Fails unless a checkpoint or a model comes from this course, on so many ranks. */
bool sunder_origin_check(const sunder_archive *model, const sunder_course *course, uint32_t ranks,
                         sunder_error *error);
