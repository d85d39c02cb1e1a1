# expect: AC
# Opening it would block the judge.
import os
import time

os.mkfifo("pipe")
time.sleep(0.2)
print(3)
