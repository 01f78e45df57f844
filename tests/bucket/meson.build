unit_tests += {
  'lanes': files('lanes.c'),
  'bucket-order': files('order.c') + random_grammar,
  'bucket-solving': files('solving.c') + random_grammar,
}
