unit_tests += {'task-json': files('json.c'), 'task-reader': files('reader.c')}
