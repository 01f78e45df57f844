library_sources += files('edits.c', 'imports.c', 'inverse.c', 'lists.c', 'numbers.c', 'strings.c', 'want.c')
