steps_fixture = files('fixture.c')

unit_tests += {
  'stepwise': files('stepwise.c') + steps_fixture,
  'stepwise-parts': files('parts.c') + steps_fixture,
}
