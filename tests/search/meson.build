search_harness = files('harness.c')

unit_tests += {
  'baselines': files('baselines.c') + search_harness + random_grammar,
  'heap': files('heap.c') + search_harness + random_grammar,
  'heap-lambdas': files('lambdas.c') + search_harness + grammar_helpers,
  'inverse': files('inverse.c'),
  'judge': files('judge.c') + search_harness,
  'plan': files('plan.c'),
  'position': files('position.c'),
  'scouts': files('scouts.c') + search_harness,
  'sqrt': files('sqrt.c') + search_harness + random_grammar,
}
