unit_tests += {'endpoint': files('endpoint.c')}
