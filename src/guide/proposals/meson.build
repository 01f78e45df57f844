library_sources += files('paths.c', 'weigh.c')
