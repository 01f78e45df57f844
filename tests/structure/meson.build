test(
  'structure',
  python,
  args: ['-B', '-m', 'unittest', '--verbose', 'test_structure'],
  workdir: meson.current_source_dir(),
  suite: 'unit',
)
