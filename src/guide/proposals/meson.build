library_sources += files(
    'distance.c',
    'editor.c',
    'expand.c',
    'lexicon.c',
    'odds.c',
    'paths.c',
    'read.c',
    'repair.c',
    'scan.c',
    'trial.c',
    'weigh.c',
)
