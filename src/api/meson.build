# Rises, with the names of the versions in the .map files, when a change breaks existing programs.
abi = '0'

libsunder_shared = shared_library(
  'sunder',
  files('examples.c', 'outcome.c', 'solve.c', 'solver.c'),
  link_with: libcoordinator,
  dependencies: sunder_dependency,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'sunder.map',
  link_depends: 'sunder.map',
  version: meson.project_version(),
  soversion: abi,
  install: true,
)

libsunder_mpi_shared = shared_library(
  'sunder-mpi',
  'solve_mpi.c',
  link_with: [libsunder_shared, libstartup],
  dependencies: [sunder_dependency, mpi],
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'sunder-mpi.map',
  link_depends: 'sunder-mpi.map',
  version: meson.project_version(),
  soversion: abi,
  install: true,
  install_rpath: '$ORIGIN',
)

# Given the targets, Meson would make users install the headers of all that those link with.
pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'sunder',
  description: 'Finds programs from examples',
  libraries: ['-L${libdir}', '-lsunder'],
)
pkgconfig.generate(
  name: 'sunder-mpi',
  description: 'Sunder on the ranks of an MPI communicator; build with mpicc',
  libraries: ['-L${libdir}', '-lsunder-mpi'],
  requires: 'sunder = ' + meson.project_version(),
)
