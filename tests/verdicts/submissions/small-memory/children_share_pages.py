# expect: AC
# Five processes show the same 30 MiB.
import os
import time

block = b"x" * 30 * 2**20
for _ in range(4):
    if os.fork() == 0:
        time.sleep(0.3)
        os._exit(0)
for _ in range(4):
    os.wait()
print(3)
