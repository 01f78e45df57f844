if get_option('mpi') == 'mpich'
  mpi = dependency('mpich', include_type: 'system')
else
  mpi = dependency('mpi', language: 'c', include_type: 'system')
endif

libsunder_mpi = static_library(
  'sunder-mpi',
  files(
    'assignment.c',
    'checkpoint.c',
    'coordinator.c',
    'job.c',
    'launcher.c',
    'messages.c',
    'roster.c',
    'schedule.c',
    'shortlist.c',
    'stint.c',
    'verdict.c',
    'worker.c',
    'world.c',
  ),
  dependencies: [sunder_dependency, mpi],
)
sunder_mpi_dependency = declare_dependency(
  link_with: libsunder_mpi,
  dependencies: sunder_dependency,
)
