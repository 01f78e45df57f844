unit_tests += {
  'layers': files('layers.c'),
  'archive': files('archive.c'),
  'portfolio': files('portfolio.c'),
  'training-dsl': files('dsl.c'),
}

test_trainer = executable(
  'test-trainer',
  'trainer.c',
  dependencies: [sunder_mpi_dependency, test_dependencies],
)
test('trainer-alone', test_trainer, suite: 'unit')
if mpirun.found()
  test(
    'trainer-ranks',
    mpirun,
    args: ['-np', '3', test_trainer],
    env: mpirun_environment,
    suite: 'mpi',
    is_parallel: false,
  )
endif
