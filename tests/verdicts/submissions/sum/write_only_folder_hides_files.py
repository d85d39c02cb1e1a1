# expect: OLE
from pathlib import Path

Path("closed").mkdir(0o300)
for number in range(10):
    Path("closed", str(number)).write_bytes(bytes(10 * 2**20))
print(3)
