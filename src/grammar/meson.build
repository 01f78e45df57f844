# Without fused operations, floating point gives the same costs and shares on every machine.
library_parts += static_library(
  'grammar',
  files(
    'builder.c',
    'cheapest.c',
    'grammar.c',
    'logarithm.c',
    'mass.c',
    'pack.c',
    'sqrt_mass.c',
  ),
  c_args: '-ffp-contract=off',
  include_directories: includes,
  dependencies: library_dependencies,
)
