test(
  'machine',
  executable('test-machine', 'machine.c', dependencies: test_dependencies),
  workdir: meson.current_source_dir() / 'cgroups',
  suite: 'unit',
)

mpi_test_dependencies = [test_dependencies, sunder_mpi_dependency]
test(
  'coordinator',
  executable('test-coordinator', 'coordinator.c', 'harness.c', dependencies: mpi_test_dependencies),
  suite: 'unit',
  timeout: 300,
)

test_ranks = executable('test-ranks', 'ranks.c', 'harness.c', dependencies: mpi_test_dependencies)
test('ranks-alone', test_ranks, suite: 'unit', timeout: 300)

mpirun = find_program(get_option('mpi') == 'mpich' ? 'mpirun.mpich' : 'mpirun', 'mpirun', required: false)
mpirun_environment = {
  'OMPI_ALLOW_RUN_AS_ROOT': '1',
  'OMPI_ALLOW_RUN_AS_ROOT_CONFIRM': '1',
  'OMPI_MCA_rmaps_base_oversubscribe': '1',
  'PRTE_MCA_rmaps_default_mapping_policy': ':oversubscribe',
  'OMPI_MCA_btl': 'self,vader',
  # MPI itself leaks. The same code runs without it, and with this check, in ranks-alone.
  'ASAN_OPTIONS': 'detect_leaks=0',
}
foreach ranks : mpirun.found() ? ['1', '2', '3', '8'] : []
  test(
    'ranks-' + ranks,
    mpirun,
    args: ['-np', ranks, test_ranks],
    env: mpirun_environment,
    suite: 'mpi',
    is_parallel: false,
    timeout: 300,
  )
endforeach

fault_python = find_program('python3', required: false)
if mpirun.found() and fault_python.found()
  test(
    'faults',
    fault_python,
    args: ['-B', '-m', 'unittest', '--verbose', 'test_faults'],
    workdir: meson.current_source_dir(),
    env: {'SUNDER': sunder.full_path(), 'PYTHONPATH': meson.project_source_root() / 'tests/cli'},
    depends: sunder,
    suite: 'mpi',
    timeout: 600,
  )
endif
