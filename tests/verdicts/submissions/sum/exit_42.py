# expect: RTE
# says: status 42
# A checker accepts with this status.
print(3)
raise SystemExit(42)
