#include "base/machine.h"

#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"

enum {
    KILOBYTE = 1024,
    MEGABYTE = 1024 * KILOBYTE
};

/* The number after `label` in one of the kernel's small files, times `unit`; or `otherwise`. */
static size_t read_size(const char *path, const char *label, size_t unit, size_t otherwise)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return otherwise;
    char text[4096];
    const ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    text[SUNDER_MAX(length, 0)] = '\0';

    const char *line = strstr(text, label);
    if (!line)
        return otherwise;
    const char *digits = line + strlen(label);
    char *end = NULL;
    const size_t number = strtoull(digits, &end, 10);
    return end == digits ? otherwise : number * unit;
}

/* Consumes `group`. Going up also finds a container's own limit, which is at the root. */
static size_t lowest_limit(const char *mount, const char *hierarchy, char *group, const char *name)
{
    size_t lowest = SIZE_MAX;
    for (;;) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s%s/%s", mount, hierarchy, group, name);
        const size_t limit = read_size(path, "", 1, SIZE_MAX);
        lowest = SUNDER_MIN(lowest, limit);
        char *slash = strrchr(group, '/');
        if (!slash)
            return lowest;
        *slash = '\0';
    }
}

/* `line` is "number:controllers:group". Version 2 names no controllers. */
static size_t limit_of_group(const char *mount, char *line)
{
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    char *group = strsep(&line, "\n");
    if (!group)
        return SIZE_MAX;
    if (!*controllers)
        return lowest_limit(mount, "", group, "memory.max");
    if (strstr(controllers, "memory"))
        return lowest_limit(mount, "/memory", group, "memory.limit_in_bytes");
    return SIZE_MAX;
}

size_t sunder_cgroup_memory(const char *membership, const char *mount)
{
    size_t lowest = SIZE_MAX;
    FILE *file = fopen(membership, "r");
    if (!file)
        return lowest;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        const size_t limit = limit_of_group(mount, line);
        lowest = SUNDER_MIN(lowest, limit);
    }
    fclose(file);
    return lowest;
}

static size_t number_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : 0;
}

/* What Slurm has granted on this node. Some sites enforce it not with cgroups, but by ending the
 * job. 0 megabytes stands for the whole node. */
static size_t slurm_memory(void)
{
    size_t megabytes = number_in("SLURM_MEM_PER_NODE");
    if (!megabytes)
        megabytes = number_in("SLURM_MEM_PER_CPU") * number_in("SLURM_CPUS_ON_NODE");
    return megabytes ? megabytes * MEGABYTE : SIZE_MAX;
}

size_t sunder_address_space_left(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return SIZE_MAX;
    const size_t used = read_size("/proc/self/status", "VmSize:", KILOBYTE, 0);
    return limit.rlim_cur - SUNDER_MIN(used, limit.rlim_cur);
}

size_t sunder_machine_memory(size_t processes)
{
    const size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    const size_t available = read_size("/proc/meminfo", "MemAvailable:", KILOBYTE, installed);
    const size_t enforced = sunder_cgroup_memory("/proc/self/cgroup", "/sys/fs/cgroup");
    const size_t granted = slurm_memory();
    const size_t allowed = SUNDER_MIN(enforced, granted);
    const size_t addressable = sunder_address_space_left();
    return SUNDER_MIN(SUNDER_MIN(available, allowed) / processes, addressable) / 2;
}

size_t sunder_resident_memory(void)
{
    return read_size("/proc/self/status", "VmRSS:", KILOBYTE, 0);
}

size_t sunder_peak_memory(void)
{
    /* getrusage comes second because it also counts the process that this one was forked from. */
    const size_t peak = read_size("/proc/self/status", "VmHWM:", KILOBYTE, 0);
    struct rusage usage;
    return peak || getrusage(RUSAGE_SELF, &usage) != 0 ? peak : (size_t)usage.ru_maxrss * KILOBYTE;
}

void sunder_peak_memory_reset(void)
{
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (!file)
        return;
    fputs("5", file); /* see proc(5) */
    fclose(file);
}
