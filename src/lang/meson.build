library_sources += files(
  'constraint.c',
  'deepcoder.c',
  'draw.c',
  'dreamcoder.c',
  'dsl.c',
  'dsl/constraints.c',
  'dsl/define.c',
  'dsl/entries.c',
  'dsl/include.c',
  'dsl/numbers.c',
  'dsl/pack.c',
  'dsl/reader.c',
  'endless.c',
  'expression.c',
  'higher_order.c',
  'identity.c',
  'infer.c',
  'interpret.c',
  'lists/loops.c',
  'lists/numbers.c',
  'lists/shapes.c',
  'lists/sort.c',
  'pack.c',
  'parse.c',
  'plugin/admit.c',
  'plugin/host.c',
  'plugin/load.c',
  'plugin/opaque.c',
  'plugin/registry.c',
  'primitive.c',
  'reserved.c',
  'smt/bitvectors.c',
  'smt/integers.c',
  'smt/names.c',
  'smt/operator.c',
  'smt/strings.c',
  'strings/cutter.c',
  'strings/edits.c',
  'strings/numbers.c',
  'strings/picks.c',
  'term.c',
  'text.c',
  'type.c',
  'value.c',
)

dsl_names = []

# The built-in DSLs become string literals. Meson runs again when one of the files changes.
embedded = []
foreach name : ['arithmetic', 'deepcoder', 'dreamcoder', 'list', 'strings']
  text = import('fs').read(meson.project_source_root() / 'configs' / name + '.dsl')
  literal = text.replace('\\', '\\\\').replace('\n', '\\n').replace('"', '\\"')
  embedded += '{"' + name + '", "' + literal + '"}'
  dsl_names += name
endforeach
configure_file(output: 'embedded.h', configuration: {'SUNDER_EMBEDDED_DSLS': ', '.join(embedded)})
