# expect: AC
import os

if os.fork() == 0:
    os.abort()
os.wait()
print(3)
