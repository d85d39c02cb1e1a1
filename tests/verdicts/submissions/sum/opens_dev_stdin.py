# expect: AC
from pathlib import Path

print(sum(map(int, Path("/dev/stdin").read_text().split())))
