library_sources += files(
  'budget.c',
  'cheapest.c',
  'core.c',
  'coverage.c',
  'guided.c',
  'heap/derivation.c',
  'heap/enumerator.c',
  'heap/heap.c',
  'heap/spelling.c',
  'judge.c',
  'pacer.c',
  'plan.c',
  'position.c',
  'search.c',
  'sqrt/alias.c',
  'sqrt/sampler.c',
  'sqrt/sqrt.c',
)

subdir('baselines')
subdir('bucket')
subdir('deduce')
subdir('inverse')
subdir('lanes')
