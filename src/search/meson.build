library_sources += files(
  'budget.c',
  'cheapest.c',
  'heap/derivation.c',
  'heap/enumerator.c',
  'heap/heap.c',
  'judge.c',
  'plan.c',
  'position.c',
  'search.c',
  'sqrt/alias.c',
  'sqrt/sampler.c',
  'sqrt/sqrt.c',
)

subdir('bucket')
subdir('lanes')
