if get_option('mpi') == 'mpich'
  mpi = dependency('mpich', include_type: 'system')
else
  mpi = dependency('mpi', language: 'c', include_type: 'system')
endif

# All that does without MPI.
libcoordinator = static_library(
  'coordinator',
  files(
    'assignment.c',
    'audition.c',
    'checkpoint.c',
    'coordinator.c',
    'job.c',
    'messages.c',
    'preparation.c',
    'roster.c',
    'schedule.c',
    'shortlist.c',
    'stint.c',
    'verdict.c',
    'worker.c',
    'world.c',
  ),
  dependencies: sunder_dependency,
)
libstartup = static_library(
  'startup',
  files('communicator.c', 'launcher.c', 'startup.c', 'team.c'),
  dependencies: [sunder_dependency, mpi],
)
sunder_mpi_dependency = declare_dependency(
  link_with: [libstartup, libcoordinator],
  dependencies: sunder_dependency,
)
