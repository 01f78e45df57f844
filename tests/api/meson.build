# These see only what the shared libraries export.
client_dependencies = [
  cmocka,
  dependency('threads'),
  declare_dependency(include_directories: [includes, '..'], link_with: libsunder_shared),
]
test('api', executable('test-api', 'api.c', dependencies: client_dependencies), suite: 'unit', timeout: 300)

test_api_mpi = executable(
  'test-api-mpi',
  'teams.c',
  link_with: libsunder_mpi_shared,
  dependencies: [client_dependencies, mpi],
)
if mpirun.found()
  test(
    'api-mpi',
    mpirun,
    args: ['-np', '3', test_api_mpi, robot_plugin],
    env: mpirun_environment,
    suite: 'mpi',
    is_parallel: false,
    timeout: 300,
  )
endif

# tests/install runs the examples. Here they meet the compiler's warnings, and clang-tidy.
foreach name : ['client', 'client_mpi']
  executable(
    name,
    meson.project_source_root() / 'examples' / name + '.c',
    link_with: libsunder_mpi_shared,
    dependencies: [client_dependencies, mpi],
  )
endforeach
