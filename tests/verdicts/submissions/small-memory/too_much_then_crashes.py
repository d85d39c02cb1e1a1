# expect: MLE
# The limit came first, so it is the cause.
import os

block = b"x" * 100 * 2**20
os.abort()
