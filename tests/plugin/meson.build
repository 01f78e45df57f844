unit_tests += {'plugin': files('registry.c')}

test_plugins = [
  robot_plugin,
  shared_module('twins', 'twins.c', name_prefix: '', include_directories: includes),
]
foreach fault : ['version', 'entry', 'symbol']
  test_plugins += shared_module(
    'faulty-' + fault,
    'faulty.c',
    name_prefix: '',
    c_args: '-DFAULT_' + fault,
    include_directories: includes,
  )
endforeach
