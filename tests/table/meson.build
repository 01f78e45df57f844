unit_tests += {'table': files('table.c')}
