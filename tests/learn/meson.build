unit_tests += {'layers': files('layers.c')}
