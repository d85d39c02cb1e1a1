# expect: AC
# Until it execs, a vfork child shows all of its parent's memory as its own.
import subprocess

block = b"x" * 40 * 2**20
for _ in range(200):
    subprocess.run(["true"], check=True)
print(3)
