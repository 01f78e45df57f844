# Other suites add this to their sources.
random_grammar = files('random_grammar.c')

grammar_helpers = random_grammar + files('copies.c', 'sample.c')
unit_tests += {
  'grammar': files('grammar.c') + grammar_helpers,
  'compile': files('compile.c') + grammar_helpers,
  'weights': files('weights.c') + grammar_helpers,
  'split': files('split.c') + grammar_helpers,
}
