; DeepCoder's language for lists of integers, with each function argument fixed in the name.

(primitives
  HEAD TAIL ACCESS MINIMUM MAXIMUM LENGTH SUM
  TAKE DROP SORT REVERSE
  FILTER[<0] FILTER[>0] FILTER[EVEN] FILTER[ODD]
  COUNT[<0] COUNT[>0] COUNT[EVEN] COUNT[ODD]
  MAP[+1] MAP[-1] MAP[*-1] MAP[**2] MAP[*2] MAP[*3] MAP[*4] MAP[/2] MAP[/3] MAP[/4]
  ZIPWITH[+] ZIPWITH[-] ZIPWITH[*] ZIPWITH[min] ZIPWITH[max]
  SCAN1L[+] SCAN1L[-] SCAN1L[*] SCAN1L[min] SCAN1L[max])

; Twice in a row, each of these does what it does once, or nothing.
(no-repetition SORT REVERSE FILTER[<0] FILTER[>0] FILTER[EVEN] FILTER[ODD])
