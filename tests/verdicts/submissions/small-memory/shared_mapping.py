# expect: MLE
import mmap

block = mmap.mmap(-1, 100 * 2**20)
for at in range(0, len(block), 4096):
    block[at] = 1
print(3)
