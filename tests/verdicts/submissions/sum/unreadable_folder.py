# expect: AC
import time
from pathlib import Path

Path("closed").mkdir()
Path("closed/note").write_text("x")
Path("closed").chmod(0)
time.sleep(0.2)
print(3)
