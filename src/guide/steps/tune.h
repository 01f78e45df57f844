#pragma once
#include <stdlib.h>
#define TUNE(name, initial) ({ static double v_ = -1; if (v_ < 0) v_ = getenv("T_" name) ? atof(getenv("T_" name)) : (initial); v_; })
