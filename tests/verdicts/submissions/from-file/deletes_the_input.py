# expect: AC
from pathlib import Path

print(sum(map(int, Path("data.txt").read_text().split())))
Path("data.txt").unlink()
