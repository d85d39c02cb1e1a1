# expect: RTE
# says: status 255
exit 255
