library_sources += files('edits.c', 'inverse.c', 'lists.c', 'numbers.c', 'strings.c', 'want.c')
