unit_tests += {
  'lang-dsl': files('dsl.c'),
  'lang-interpret': files('interpret.c'),
  'lang-syntax': files('syntax.c'),
  'lang-value': files('value.c'),
}
