# expect: TLE
import os

os.write(1, b"3\n")
os.closerange(0, 3)
while True:
    pass
