; DreamCoder's language for lists: polymorphic and higher-order.

(primitives
  empty cons append car cdr index length empty? range
  map filter fold iter unfold
  + - * min max mod
  if not eq? gt? le? is-mod is-prime is-square)

(constants 0 1 2 3 4 5)

(type-size 2)

(lambdas 1)
