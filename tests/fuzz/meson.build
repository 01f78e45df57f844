# A harness gets its inputs from libFuzzer (see scripts/fuzz), or else replays its corpus as a test.
fuzzing = get_option('fuzz')
# Both are compiled in either build, so that neither rots.
mutator = static_library('mutator', 'mutator.c', dependencies: sunder_dependency)
replay = static_library('replay', 'replay.c', dependencies: sunder_dependency)
libharness = static_library(
  'harness',
  'forgery.c',
  'harness.c',
  dependencies: sunder_dependency,
)
foreach name : [
  'checkpoint',
  'dsl',
  'model',
  'program',
  'proposal',
  'records',
  'request',
  'sygus',
  'table',
  'tasks',
  'training',
  'type',
  'weights',
]
  harness = executable(
    'fuzz-' + name,
    name + '.c',
    link_whole: [libharness, fuzzing ? mutator : replay],
    link_args: fuzzing ? ['-fsanitize=fuzzer'] : [],
    dependencies: commands_dependency,
  )
  if not fuzzing
    test('fuzz-' + name, harness, suite: 'fuzz', workdir: meson.current_source_dir() / 'corpus' / name)
  endif
endforeach
