# expect: AC
from pathlib import Path

Path("/dev/stderr").write_text("debug\n")
Path("/dev/null").write_text("debug\n")
print(3)
