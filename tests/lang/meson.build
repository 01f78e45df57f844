unit_tests += {
  'lang-dsl': files('dsl.c'),
  'lang-interpret': files('interpret.c'),
  'lang-smt': files('smt.c'),
  'lang-smt-cvc5': files('smt_cvc5.c'),
  'lang-strings': files('strings.c'),
  'lang-syntax': files('syntax.c'),
  'lang-value': files('value.c'),
}
