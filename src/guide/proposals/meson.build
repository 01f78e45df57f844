library_sources += files('expand.c', 'lexicon.c', 'paths.c', 'read.c', 'scan.c', 'trial.c', 'weigh.c')
