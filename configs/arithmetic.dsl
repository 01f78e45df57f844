; Sums, products and differences of digits and inputs, without the plainest redundancies.

(primitives + * -)

(constants 0 1 2 3 4 5 6 7 8 9)

(redundant
  (forbid (* ?a (one-of 0 1)))
  (forbid (* (one-of 0 1) ?a))
  (forbid ((one-of + -) ?a 0))
  (forbid (+ 0 ?a))
  (forbid ((one-of + -) ?a ?a))
  (forbid (- (* ?a (one-of 2 3)) ?a))
  (ordered ((one-of + *) ?a ?b) ?a ?b))
