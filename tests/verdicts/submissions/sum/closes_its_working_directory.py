# expect: AC
import time
from pathlib import Path

Path("note").write_text("x")
Path().chmod(0)
time.sleep(0.2)
print(3)
