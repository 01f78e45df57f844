# Other suites add this to their sources.
random_grammar = files('random_grammar.c')
