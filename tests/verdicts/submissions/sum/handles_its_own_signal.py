# expect: AC
import signal

signal.signal(signal.SIGUSR1, lambda *_: print(3))
signal.raise_signal(signal.SIGUSR1)
