/* Finding out what separates the cells of a table. */
#pragma once

#include "table/grid.h"

/* Reads all of `source` with the delimiter that its `sep=` line names or, without one, whichever
 * of tab, semicolon and comma cuts its first rows most evenly. Release the grid in any case. */
bool sunder_grid_parse(sunder_grid *grid, const char *source, sunder_error *error);
