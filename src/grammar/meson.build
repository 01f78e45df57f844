# Without fused operations, floating point gives the same costs and shares on every machine.
library_parts += static_library(
  'grammar',
  files(
    'builder.c',
    'cheapest.c',
    'compile.c',
    'count.c',
    'grammar.c',
    'instance.c',
    'logarithm.c',
    'mass.c',
    'pack.c',
    'print.c',
    'size_bound.c',
    'sqrt_mass.c',
    'weight_table.c',
    'weights.c',
  ),
  c_args: '-ffp-contract=off',
  include_directories: includes,
  dependencies: library_dependencies,
)
