# expect: AC
from pathlib import Path

Path("table").write_bytes(b"x" * 30 * 2**20)
print(3)
