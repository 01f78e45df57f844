/* What the environment tells of how this process was started. */
#pragma once

#include <stdbool.h>

typedef struct sunder_launch {
    int size;         /* the copies started: 1 without a launcher, 0 if it does not say */
    bool offers_mpi;  /* plain srun starts copies that cannot find each other */
    bool on_one_node; /* as far as known */
} sunder_launch;

sunder_launch sunder_launch_detect(void);
