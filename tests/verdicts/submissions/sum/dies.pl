# expect: RTE
# says: no answer
die "no answer";
