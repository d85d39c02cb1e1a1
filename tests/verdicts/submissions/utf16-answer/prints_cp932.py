# expect: WA
import os

os.write(1, "答えは3\n".encode("cp932"))
