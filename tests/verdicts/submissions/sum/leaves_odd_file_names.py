# expect: AC
import os

for name in (b"\xff\xfe", b"a\nb", b"-rf", b"x" * 255):
    os.close(os.open(name, os.O_CREAT | os.O_WRONLY))
print(3)
