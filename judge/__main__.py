"""The entry point."""

import os
import sys


def main() -> None:
    if os.name != "posix":  # Before any import that Windows lacks.
        print(
            "judge needs Linux or macOS. On Windows, run it in WSL2: wsl --install", file=sys.stderr
        )
        sys.exit(3)
    from judge.cli import main as cli

    cli.main()


if __name__ == "__main__":
    main()
