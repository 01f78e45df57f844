library_sources += files(
  'claim.c',
  'constrain.c',
  'discover.c',
  'filter.c',
  'lookalikes.c',
  'merge.c',
  'refine.c',
  'rider.c',
  'trial.c',
)
