; DreamCoder's language for lists: polymorphic and higher-order.

(primitives
  empty cons append car cdr index length empty? range
  map filter fold iter unfold
  + - * min max mod
  if not eq? gt? le? is-mod is-prime is-square)

(constants 0 1 2 3 4 5)

(type-size 2)

(lambdas 1)

; Identities from `sunder redundancies --dsl dreamcoder`, which save bucket search work.
(redundant
  (same (car (cons ?a ?b)) ?a)
  (same (car (range ?a)) 0)
  (same (cdr empty) empty)
  (same (cdr (cons ?a ?b)) ?b)
  (same (index 0 ?a) (car ?a))
  (same (index ?a (range ?b)) (mod ?b ?a))
  (same (length empty) 0)
  (same (range 0) empty)
  (same (+ 0 ?a) ?a)
  (same (+ ?a 0) ?a)
  (same (- ?a 0) ?a)
  (same (* 0 ?a) 0)
  (same (* 1 ?a) ?a)
  (same (* ?a 0) 0)
  (same (* ?a 1) ?a)
  (same (mod 1 ?a) 0)
  (same (mod ?a 0) 0)
  (same (if (not ?a) ?b ?c) (if ?a ?c ?b))
  (same (not (not ?a)) ?a)
  (same (not (gt? ?a ?b)) (le? ?a ?b))
  (same (not (le? ?a ?b)) (gt? ?a ?b)))
