# expect: TLE
# says: sleeping or waiting
import time

time.sleep(30)
print(3)
