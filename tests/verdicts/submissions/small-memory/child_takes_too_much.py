# expect: MLE
import os

if os.fork() == 0:
    block = b"x" * 100 * 2**20
    os._exit(0)
os.wait()
print(3)
