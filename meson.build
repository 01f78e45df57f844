project(
  'sunder',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DSUNDER_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  # Nothing overrides the library's functions, so they may be inlined.
  cc.get_supported_arguments('-fno-semantic-interposition'),
  language: 'c',
)
if get_option('fuzz')
  add_project_arguments(
    '-fsanitize=fuzzer-no-link',
    '-fno-sanitize-recover=all',
    '-Wno-pass-failed', # instrumented loops cannot be vectorised
    language: 'c',
  )
endif

includes = include_directories('include', 'src', '.')
library_dependencies = [
  dependency('libcjson'),
  dependency('libxxhash'),
  dependency('gmp'),
  dependency('libutf8proc'),
  cc.find_library('csv', has_headers: 'csv.h'),
  cc.find_library('m'),
  cc.find_library('dl'),
]

# Each folder adds to these.
library_sources = []
library_parts = []
subdir('src/base')
subdir('src/lang')
subdir('src/grammar')
subdir('src/constraint')
subdir('src/task')
subdir('src/table')
subdir('src/suite')
subdir('src/store')
subdir('src/search')
subdir('src/learn')
subdir('src/guide')
subdir('src/llm')
subdir('src/options')

libsunder = static_library(
  'sunder',
  library_sources,
  link_whole: library_parts,
  include_directories: includes,
  dependencies: library_dependencies,
)
sunder_dependency = declare_dependency(
  link_with: libsunder,
  include_directories: includes,
  dependencies: library_dependencies,
)

subdir('mpi')
subdir('src/service')
subdir('src/cli')
subdir('src/api')
subdir('src/manual')

# Declared here so that it lands at the top of the build folder. It holds its own copy of the
# library, so it starts sooner and runs wherever it is put.
sunder = executable('sunder', 'src/cli/main.c', dependencies: commands_dependency, install: true)

install_subdir('include/sunder', install_dir: get_option('includedir'))
install_subdir('examples', install_dir: get_option('datadir') / 'sunder')
install_subdir('configs/examples', install_dir: get_option('datadir') / 'sunder/configs')

if get_option('tests')
  subdir('examples/robot')
  subdir('tests')
endif
