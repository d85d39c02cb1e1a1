# expect: RTE
# says: status 5
import os
import time

os.write(1, b"3\n")
os.closerange(0, 3)
time.sleep(0.1)
os._exit(5)
