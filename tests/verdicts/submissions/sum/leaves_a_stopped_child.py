# expect: AC
import os
import signal

if (child := os.fork()) == 0:
    signal.raise_signal(signal.SIGSTOP)
    os._exit(0)
os.waitpid(child, os.WUNTRACED)
print(3)
