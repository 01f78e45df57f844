; The robots of Hinnerichs et al. Only the shapes of programs matter.
(define right (+ var0 1))
(define down (+ var0 2))
(define left (- var0 1))
(define up (- var0 2))
(define drop (* var0 2))
(define grab (* var0 3))
(constraints
  (unique drop)
  (unique grab)
  (forbid-sequence left right (ignore drop grab))
  (forbid-sequence right left (ignore drop grab))
  (forbid-sequence up (one-of down right left) (ignore drop grab))
  (forbid-sequence down (one-of up right left) (ignore drop grab)))
