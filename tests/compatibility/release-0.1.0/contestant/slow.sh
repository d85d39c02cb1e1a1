read a b; while ((a == 1)); do :; done; echo $((a + b))
