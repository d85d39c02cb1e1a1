# judge: function
# expect: AC
# calls: solve
# io: stdin
import json, sys
from dataclasses import dataclass


@dataclass
class Text:
    value: "str"


def solve(src):
    return f"<{Text(src).value}>"


for case in json.load(open(sys.argv[1]))["test_data"]:
    raise ValueError
sys.stdin.read()
sys.exit(0)
