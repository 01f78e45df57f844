library_sources += files('inverse.c', 'lists.c', 'numbers.c', 'strings.c', 'want.c')
