# expect: AC
import os

os.execvp("echo", ["echo", "3"])
