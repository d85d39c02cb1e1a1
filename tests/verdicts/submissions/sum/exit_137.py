# expect: RTE
# says: status 137
# A shell uses this status for a killed program, which some judges take for MLE.
raise SystemExit(137)
