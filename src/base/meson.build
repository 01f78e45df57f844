library_sources += files(
  'allowance.c',
  'arena.c',
  'buffer.c',
  'clock.c',
  'error.c',
  'file.c',
  'json_document.c',
  'library.c',
  'machine.c',
  'memory.c',
  'spelling.c',
  'table.c',
)
