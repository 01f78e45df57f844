library_sources += files(
  'judge.c',
  'plan.c',
  'position.c',
  'search.c',
)

subdir('bucket')
