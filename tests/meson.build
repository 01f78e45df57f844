cmocka = dependency('cmocka', required: false)
if not cmocka.found()
  warning('CMocka is missing, so the tests are not built')
  subdir_done()
endif

test_dependencies = [sunder_dependency, cmocka, declare_dependency(include_directories: '.')]

# Each folder adds its CMocka programs here: name -> sources.
unit_tests = {}
subdir('base')
subdir('lang')
subdir('grammar')
subdir('constraint')
subdir('task')
subdir('table')
subdir('search')
subdir('bucket')
subdir('rules')
subdir('steps')
subdir('reading')
subdir('data')
subdir('mpi')
subdir('learn')
subdir('llm')
subdir('api')
subdir('plugin')
subdir('cli')
if python.found()
  subdir('structure')
endif
subdir('fuzz')

foreach name, sources : unit_tests
  program = executable('test-' + name, sources, dependencies: test_dependencies)
  test(name, program, suite: 'unit', timeout: 300)
endforeach
