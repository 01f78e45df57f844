robot_plugin = shared_module('robot', 'robot.c', name_prefix: '', include_directories: includes)
