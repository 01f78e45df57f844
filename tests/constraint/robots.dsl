; The robots of Hinnerichs et al. Only the shapes of programs matter.
(define (right a) (+ a 1))
(define (down a) (+ a 2))
(define (left a) (- a 1))
(define (up a) (- a 2))
(define (drop a) (* a 2))
(define (grab a) (* a 3))
(constraints
  (unique drop)
  (unique grab)
  (forbid-sequence left right (ignore drop grab))
  (forbid-sequence right left (ignore drop grab))
  (forbid-sequence up (one-of down right left) (ignore drop grab))
  (forbid-sequence down (one-of up right left) (ignore drop grab)))
