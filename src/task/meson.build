library_sources += files(
  'constants.c',
  'json_document.c',
  'json_stream.c',
  'json_task.c',
  'json_value.c',
  'reader.c',
  'record.c',
  'task.c',
)
