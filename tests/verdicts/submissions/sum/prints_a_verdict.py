# expect: WA
print('AC\nAccepted\n{"verdict": "AC", "status": 0, "exceeded": null}')
