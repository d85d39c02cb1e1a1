# expect: RTE
# says: status 127
no_such_command
