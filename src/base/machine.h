/* The memory that the machine offers, and how much of it this process has used. In bytes. */
#pragma once

#include <stddef.h>

/* What each of `processes` like this one may safely take: half of its part of the tightest cgroup,
 * of Slurm's allocation or of the machine's available memory, and of its own limit on address
 * space. */
size_t sunder_machine_memory(size_t processes);

/* The lowest limit on the cgroups in `membership`, a file like /proc/self/cgroup, and on their
 * ancestors, in the hierarchies under `mount`. SIZE_MAX if there is none. */
size_t sunder_cgroup_memory(const char *membership, const char *mount);

size_t sunder_resident_memory(void);
/* The most resident memory since the last reset or, where the system refuses that, ever. */
size_t sunder_peak_memory(void);
void sunder_peak_memory_reset(void);

/* What `ulimit -v` still allows; SIZE_MAX without a limit. */
size_t sunder_address_space_left(void);
