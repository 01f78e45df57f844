executable('time-prediction', 'timing.c', dependencies: sunder_dependency)
executable('time-proposals', 'proposal_timing.c', dependencies: sunder_dependency)

unit_tests += {'predictor': files('predictor.c') + grammar_helpers}
unit_tests += {'narcissus': files('narcissus.c') + grammar_helpers}
unit_tests += {'repair': files('repair.c') + grammar_helpers}
