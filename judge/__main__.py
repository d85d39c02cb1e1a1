"""The entry point."""

import gc
import os
import sys


def main() -> None:
    if os.name != "posix":  # Before any import that Windows lacks.
        print(
            "judge needs Linux or macOS. On Windows, run it in WSL2: wsl --install", file=sys.stderr
        )
        sys.exit(3)
    # What the imports make lasts until the end, so the collector need never look at it.
    gc.disable()
    from judge.cli import main as cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
