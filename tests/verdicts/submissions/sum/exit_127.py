# expect: RTE
# says: status 127
# A shell uses this status for a program that could not start, which would be JE.
raise SystemExit(127)
