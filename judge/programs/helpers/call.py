"""Call a Python file's solve(src). Cases come on descriptor 4 and answers leave on 3."""

import os
import sys

path, data, protocol = sys.argv[1:]
sys.argv, sys.path[0] = [path, data], os.path.dirname(path)
module = sys.modules["solution"] = type(sys)("solution")
module.__file__ = path
with open(path, "rb") as file:
    code = compile(file.read(), path, "exec")
try:
    exec(code, vars(module))
except SystemExit:  # A file that checks itself may exit once it has.
    pass
except Exception:  # Or it may trip over its empty input. Only solve counts.
    if not hasattr(module, "solve"):
        raise
if not hasattr(module, "solve"):
    sys.exit("The file asks for `judge: function`, but defines no solve(src).")

with open(4, encoding="utf-8", newline="\n") as cases, open(3, "w", encoding="utf-8") as answers:
    for src in cases if protocol == "lines" else [cases.read()]:
        print(module.solve(src.removesuffix("\n")), file=answers)
