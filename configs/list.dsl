; Everyday work on integers, booleans and lists of them.

(primitives
  + - * div mod min max neg abs pow gcd to-digits from-digits
  eq? < <= > >= even? odd? is-mod is-prime is-square not and or if
  first last index length empty? sum product minimum maximum count member? index-of same?
  empty singleton cons append ++ interleave range interval replicate cycle
  rest but-last take drop every remove-at reverse rotate sort unique
  chunks windows runs flatten transpose
  map filter reject all any take-while drop-while flat-map sort-by zip-with scan)

(constants 0 1 -1 2 -2 3 4 5 6 7 8 9 10 100)
(mine (int 4))
(lambdas 1)

(weights
  (48 inputs bound)
  (16 map mined)
  (12 lambda)
  (8 filter + 0 1 2)
  (6 sort reverse length sum first)
  (4 - * mod take drop index rest last minimum maximum cons append zip-with eq? < 3)
  (3 scan min max reject even? odd? is-mod all any member? count unique flatten -1 4 5)
  (2 div neg abs <= > not ++ but-last range replicate rotate every product transpose same? 10)
  (0.5 gcd cycle interleave windows runs sort-by drop-while from-digits is-square -2 7 8 9 100)
  (0.25 if))

(no-repetition neg abs not sort reverse unique)

(type-size 1)
