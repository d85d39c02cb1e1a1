# expect: OLE
# says: file size limit
import os
import time
from pathlib import Path

for _ in range(10):
    held = os.open("table", os.O_CREAT | os.O_WRONLY)
    Path("table").unlink()
    os.write(held, bytes(10 * 2**20))
time.sleep(10)
print(3)
