# expect: WA
import mmap


def solve(src):
    return f"<{src}>"


print(len(mmap.mmap(0, 0, access=mmap.ACCESS_READ)))
