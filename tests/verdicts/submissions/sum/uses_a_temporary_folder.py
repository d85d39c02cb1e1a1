# expect: AC
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:
    Path(folder, "a").write_text("3")
    print(Path(folder, "a").rename("b").read_text())
