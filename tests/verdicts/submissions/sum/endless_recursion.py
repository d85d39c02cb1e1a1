# expect: RTE
# says: RecursionError
def down():
    down()


down()
