library_sources += files('course.c', 'origin.c', 'syllabus.c', 'trainer.c')
