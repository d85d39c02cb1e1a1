# expect: AC or OLE
# What cannot be measured may count as too big, but it must be cleared away with no judge error.
import os
from pathlib import Path

for _ in range(1100):
    Path("deeper").mkdir()
    os.chdir("deeper")
print(3)
