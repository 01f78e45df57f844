(set-logic ALL)
(synth-fun f ((x (_ BitVec 8)) (b Bool)) (_ BitVec 4))
(constraint (= (f (_ bv3 8) true) ((_ extract 3 0) (concat #b01 ((_ zero_extend 2) #xf)))))
(check-synth)
