# expect: AC
import os

os.write(2, b"\x80\xfe\x00")
print(3)
