-- expect: RTE
-- says: nil value
print(answers[1])
