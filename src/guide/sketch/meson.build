library_sources += files('check.c', 'complete.c', 'language.c', 'outline.c', 'sketch.c')
