# expect: OLE
import subprocess

subprocess.run(["yes"], check=False)
