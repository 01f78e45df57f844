unit_tests += {'generator': files('generator.c'), 'sample': files('sample.c')}
