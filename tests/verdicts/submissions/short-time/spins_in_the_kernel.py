# expect: TLE
import os

zeros = os.open("/dev/zero", os.O_RDONLY)
while True:
    os.read(zeros, 2**20)
