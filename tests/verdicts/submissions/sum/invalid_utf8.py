# expect: WA
# says: �
import os

os.write(1, b"\x80\xfe\x00")
os.write(2, b"\x80\xfe\x00")
