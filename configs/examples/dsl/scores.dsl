; Marks given by a jury.
(include deepcoder)
(omit ACCESS)

(define (trim n marks) (DROP n (TAKE (- 0 n) (SORT marks))))
(define (weigh factors marks) (SUM (ZIPWITH[*] factors marks)))
(constants 1 2 (list 5 3 1))

(weights (4 inputs) (2 trim weigh))
(max-size 12)
