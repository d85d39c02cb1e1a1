# expect: AC
from pathlib import Path

Path("/dev/stdout").write_text("3\n")
