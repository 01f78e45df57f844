python = find_program('python3', required: false)
if not python.found()
  warning('Python is missing, so the command line is not tested')
  subdir_done()
endif

foreach name : [
  'constraints',
  'deduce',
  'dsl',
  'enumerate',
  'experiment',
  'generate',
  'grammar',
  'guidance',
  'limits',
  'lists',
  'merge',
  'mpirun',
  'plugins',
  'proposals',
  'propose',
  'readme',
  'results',
  'run',
  'saved_files',
  'scripts',
  'service',
  'sketches',
  'solve',
  'strings',
  'sygus',
  'tables',
  'terminal',
  'train',
  'usage',
]
  test(
    'cli-' + name,
    python,
    args: ['-B', '-m', 'unittest', '--verbose', 'test_' + name],
    workdir: meson.current_source_dir(),
    env: {'SUNDER': sunder.full_path()},
    depends: [sunder, test_plugins],
    suite: 'cli',
    timeout: 600,
  )
endforeach
