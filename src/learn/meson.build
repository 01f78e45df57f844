# Only its header is needed here: the library is loaded when a network first runs.
openblas = dependency('openblas', include_type: 'system').partial_dependency(compile_args: true)
library_dependencies += cc.find_library('pthread')

library_parts += static_library(
  'learn',
  files(
    'adam.c',
    'archive.c',
    'blas.c',
    'elements.c',
    'losses.c',
    'norm.c',
    'parameters.c',
    'precision.c',
    'products.c',
    'rows.c',
    'safetensors.c',
    'tape.c',
  ),
  c_args: ['-fopenmp-simd', '-fno-trapping-math', '-fno-math-errno'],
  include_directories: includes,
  dependencies: [library_dependencies, openblas],
)
