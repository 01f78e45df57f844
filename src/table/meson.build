library_sources += files(
  'cell.c',
  'columns.c',
  'delimiter.c',
  'fill.c',
  'grid.c',
  'header.c',
  'pattern.c',
  'sample.c',
  'sheet.c',
  'summary.c',
)
