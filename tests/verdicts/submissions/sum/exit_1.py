# expect: RTE
# says: status 1
raise SystemExit(1)
