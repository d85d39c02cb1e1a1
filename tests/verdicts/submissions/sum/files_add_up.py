# expect: OLE
# says: file size limit
from pathlib import Path

for number in range(10):
    Path(str(number)).write_bytes(bytes(10 * 2**20))
print(3)
