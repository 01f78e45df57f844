(set-logic SLIA)
(define-sort Text () String)
(synth-fun f ((s String) (n Int)) String
  ((Start String (s "\u{e9}" (Constant String) (str.at Start I) (ite B Start Start) (str.++ Start Start)))
   (I Int ((Variable Int) (- 1) (Constant Int) (+ I I I) (str.len Start)))
   (B Bool (true (<= I I) (not B)))))
(declare-var s String)
(constraint (and (= (f "ab" 1) "b") (= "" (f "a""" (- 2)))))
(check-synth)
