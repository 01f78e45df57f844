library_sources += files('course.c', 'deck.c', 'origin.c', 'syllabus.c', 'trainer.c')
