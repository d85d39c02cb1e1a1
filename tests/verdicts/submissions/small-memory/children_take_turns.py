# expect: AC
import os

for _ in range(4):
    if os.fork() == 0:
        block = b"x" * 30 * 2**20
        os._exit(0)
    os.wait()
print(3)
