/* Runs in the folder cgroups, which imitates the kernel's files. */
#include "base/machine.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "testing.h"

TEST(the_tightest_cgroup_counts)
{
    assert_int_equal(sunder_cgroup_memory("v1/membership", "v1"), 2000000);
    assert_int_equal(sunder_cgroup_memory("v2/membership", "v2"), 1000000);
    assert_int_equal(sunder_cgroup_memory("v2/membership", "v1"), SIZE_MAX);
    assert_int_equal(sunder_cgroup_memory("missing", "v2"), SIZE_MAX);
}

TEST(processes_share_the_memory)
{
    assert_in_range(sunder_machine_memory(1000), 1, sunder_machine_memory(1) / 2);
}

TEST(the_allocation_bounds_the_memory)
{
    const size_t megabyte = (size_t)1 << 20;
    setenv("SLURM_MEM_PER_NODE", "8", true);
    assert_int_equal(sunder_machine_memory(2), 2 * megabyte);
    unsetenv("SLURM_MEM_PER_NODE");
    setenv("SLURM_MEM_PER_CPU", "4", true);
    setenv("SLURM_CPUS_ON_NODE", "6", true);
    assert_int_equal(sunder_machine_memory(2), 6 * megabyte);
    unsetenv("SLURM_MEM_PER_CPU");
    setenv("SLURM_MEM_PER_NODE", "0", true);
    assert_true(sunder_machine_memory(2) > 6 * megabyte);
}

TEST(the_peak_includes_memory_that_was_given_back)
{
    const size_t size = (size_t)64 << 20;
    sunder_peak_memory_reset();
    const size_t before = sunder_peak_memory();
    sunder_pages_unmap(memset(sunder_pages_map(size), 1, size), size);
    assert_in_range(sunder_peak_memory(), before + size / 2, before + 2 * size);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_cgroup_counts),
        cmocka_unit_test(processes_share_the_memory),
        cmocka_unit_test(the_allocation_bounds_the_memory),
        cmocka_unit_test(the_peak_includes_memory_that_was_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
