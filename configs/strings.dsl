; Text as people keep it in tables: pick parts of the inputs, rewrite them, and join them.

(primitives
  str.++
  word token letters capitals digits number hump field
  before after before-last after-last between
  initial left right drop-left drop-right str.substr drop-prefix drop-suffix trim
  lower upper title capitalize unaccent squeeze replace remove zero-pad pad-left pad-right
  keep-digits keep-letters keep-capitals drop-digits drop-letters drop-symbols
  initials join-tokens join-humps
  split words join index length map
  parse print thousands month-name month-number str.len occurrences + - * div
  if str.contains str.prefixof str.suffixof str.= le?)

(constants "" " " 0 1 -1 2 -2 3 -3 4 5 6 7 8 9 10 100 1000)
(mine (string 24) (int 4))

; A program decides between cases and joins pieces. It never takes apart what it has joined.
(outermost if str.++)

; Separators, positions and widths are never computed, which keeps the search narrow.
(leaf-arguments
  word token letters capitals digits number hump field
  before after before-last after-last between
  left right drop-left drop-right str.substr drop-prefix drop-suffix
  replace remove zero-pad pad-left pad-right initials join-tokens join-humps
  split join thousands occurrences)

; What goes by the structure of a text outweighs what counts characters, as it generalises better.
(weights
  (48 inputs)
  (12 str.++ parse)
  (8 0 -1 1)
  (6 word lower upper title mined)
  (4 digits before after after-last before-last field initial replace str.contains 2)
  (3 letters token number between trim remove " " "" -2 3)
  (2 keep-digits print left right drop-prefix zero-pad + - 4)
  (0.5 capitals hump drop-letters keep-letters pad-left pad-right join index -3 6 7 8 9 100 1000)
  (0.25 if thousands))

(no-repetition
  initial trim lower upper title capitalize unaccent squeeze
  keep-digits keep-letters keep-capitals drop-digits drop-letters drop-symbols)

(type-size 1)
