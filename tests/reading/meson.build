unit_tests += {'reading': files('reading.c')}
