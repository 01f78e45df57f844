unit_tests += {
  'lanes': files('lanes.c'),
  'lanes-boxed': files('lanes_boxed.c'),
  'lanes-recipes': files('lanes_recipes.c'),
  'lanes-shortcuts': files('shortcuts.c'),
  'bucket-order': files('order.c') + random_grammar,
  'bucket-solving': files('solving.c') + random_grammar,
}
