/* Which of a table's unfilled rows the search gets to see. */
#pragma once

#include "table/sheet.h"

#define SUNDER_SAMPLE_SIZE 64

/* Writes open examples to `sample`, at most one a vacancy, and returns how many. A row of the
 * commonest pattern comes first, and then the most unusual ones. */
uint32_t sunder_sample_vacancies(const sunder_sheet *sheet, const sunder_example *examples,
                                 uint32_t example_count, sunder_example *sample);
