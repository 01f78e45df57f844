unit_tests += {'task-json': files('json.c'), 'task-reader': files('reader.c')}
unit_tests += {'task-sygus': files('sygus.c') + grammar_helpers}
unit_tests += {'task-constants': files('constants.c')}
