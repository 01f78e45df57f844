library_sources += files(
  'arithmetic.c',
  'choice.c',
  'evidence.c',
  'lesson.c',
  'order.c',
  'poll.c',
  'predictor.c',
  'profile.c',
  'refine.c',
  'scorer.c',
  'view.c',
)
