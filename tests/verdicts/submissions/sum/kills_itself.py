# expect: RTE
# says: signal 9
# The judge uses the same signal when a limit is passed.
import os
import signal

os.kill(os.getpid(), signal.SIGKILL)
