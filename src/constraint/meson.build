library_sources += files(
  'claim.c',
  'constrain.c',
  'filter.c',
  'merge.c',
  'refine.c',
  'rider.c',
)
