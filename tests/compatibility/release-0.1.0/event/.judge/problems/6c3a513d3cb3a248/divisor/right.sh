read n; for ((d = 2; n % d; d++)); do :; done; echo $d
