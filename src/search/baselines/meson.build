library_sources += files('astar.c', 'draft.c', 'moves.c', 'rounds.c')
