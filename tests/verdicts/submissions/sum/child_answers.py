# expect: AC
import subprocess

subprocess.run(["echo", "3"], check=True)
