library_sources += files('option.c', 'options.c')
