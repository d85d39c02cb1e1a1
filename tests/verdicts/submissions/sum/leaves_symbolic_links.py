# expect: AC
# Followed, these would loop, fail, or count as gigabytes.
import time
from pathlib import Path

Path("loop").symlink_to("loop")
Path("dangling").symlink_to("nothing")
Path("here").symlink_to(".")
for number in range(100):
    Path(str(number)).symlink_to("table")
Path("table").write_bytes(bytes(20 * 2**20))
time.sleep(0.2)
print(3)
