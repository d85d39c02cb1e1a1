# expect: AC
from pathlib import Path

Path("note").write_text("3")
print(Path("note").read_text())
