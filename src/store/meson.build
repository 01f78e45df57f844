library_sources += files(
  'checkpoints.c',
  'combine.c',
  'disk.c',
  'journal.c',
  'ledger.c',
  'merger.c',
  'record_file.c',
  'store.c',
)
