# expect: MLE or RTE
def down = down + 1
down
