# A harness gets its inputs from libFuzzer (see scripts/fuzz), or else replays its corpus as a test.
fuzzing = get_option('fuzz')
libharness = static_library(
  'harness',
  fuzzing ? ['harness.c'] : ['harness.c', 'replay.c'],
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
  'type',
  'weights',
]
  harness = executable(
    'fuzz-' + name,
    name + '.c',
    link_whole: libharness,
    link_args: fuzzing ? ['-fsanitize=fuzzer'] : [],
    dependencies: commands_dependency,
  )
  if not fuzzing
    test('fuzz-' + name, harness, suite: 'fuzz', workdir: meson.current_source_dir() / 'corpus' / name)
  endif
endforeach
