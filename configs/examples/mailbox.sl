; The part of an address before the @, or "nobody" if there is no such part.
(set-logic SLIA)
(synth-fun mailbox ((address String)) String
  ((S String) (I Int) (B Bool))
  ((S String (address "" "@" "nobody"
              (str.++ S S) (str.substr S I I) (str.replace S S S) (ite B S S)))
   (I Int (0 1 (+ I I) (- I I) (str.len S) (str.indexof S S I)))
   (B Bool ((str.contains S S) (str.prefixof S S)))))
(constraint (= (mailbox "ada@example.org") "ada"))
(constraint (= (mailbox "grace.hopper@mail.example.com") "grace.hopper"))
(constraint (= (mailbox "alan@example.net") "alan"))
(constraint (= (mailbox "example.org") "nobody"))
(constraint (= (mailbox "unknown") "nobody"))
(check-synth)
