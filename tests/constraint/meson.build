executable('enumerate-then-filter', 'then_filter.c', dependencies: sunder_dependency)
