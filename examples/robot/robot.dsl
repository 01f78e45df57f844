; The robot's language. It needs --plugin robot.so.

(primitives
  move turn-left turn-right pick put
  front-clear? left-clear? right-clear? marker? no-marker?
  then when while)

; Most programs walk, and loop.
(weights (3 move while) (2 front-clear? then when))
