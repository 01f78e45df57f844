unit_tests += {'base': files('base.c')}
