command_sources = files(
  'backlog.c',
  'commission.c',
  'curve.c',
  'control.c',
  'destination.c',
  'enumerate.c',
  'generate.c',
  'grammar.c',
  'help.c',
  'histogram.c',
  'interrupt.c',
  'invocation.c',
  'keeper.c',
  'merge.c',
  'output.c',
  'plugins.c',
  'progress.c',
  'propose.c',
  'redundancies.c',
  'report.c',
  'run.c',
  'serve.c',
  'solve.c',
  'sources.c',
  'split.c',
  'subject.c',
  'submit.c',
  'tables.c',
  'tally.c',
  'train.c',
  'training_log.c',
  'wanted.c',
)

# The public library takes the command's options too.
liboptions = static_library('options', 'option.c', 'options.c', dependencies: sunder_dependency)
libcommands = static_library(
  'commands',
  command_sources,
  service_sources,
  dependencies: sunder_dependency,
)
commands_dependency = declare_dependency(
  link_with: [libcommands, liboptions],
  dependencies: sunder_mpi_dependency,
)
