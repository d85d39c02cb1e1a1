# expect: AC
import os
import time
from pathlib import Path

for _ in range(200):
    Path("d").mkdir()
    os.chdir("d")
time.sleep(0.2)
print(3)
