# expect: AC
import os
import time

if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        time.sleep(30)
        print("late", flush=True)
    os._exit(0)
os.wait()
print(3)
