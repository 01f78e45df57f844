library_sources += files(
  'bank.c',
  'bucket.c',
  'census.c',
  'checker.c',
  'evaluator.c',
  'fingerprints.c',
  'grower.c',
  'layout.c',
  'levels.c',
  'source.c',
  'stream.c',
  'walk.c',
)
