library_sources += files('json_stream.c', 'reader.c', 'window.c')
