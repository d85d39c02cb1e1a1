"""Where the shipped puzzles and examples are."""

from pathlib import Path


def starter_folder() -> Path:
    """A wheel carries them inside the package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / "starter" if (package / "starter").is_dir() else package.parent
