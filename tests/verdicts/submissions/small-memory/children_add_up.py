# expect: MLE
# Each is under the limit.
import os
import time

for _ in range(4):
    if os.fork() == 0:
        block = b"x" * 30 * 2**20
        time.sleep(10)
        os._exit(0)
os.wait()
print(3)
