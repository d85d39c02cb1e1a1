"""Where the shipped puzzles and examples are."""

from pathlib import Path


def shipped_folder() -> Path:
    """A wheel carries them inside the package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / "starter" if (package / "starter").is_dir() else package.parent


def files_under(folder: Path) -> dict[str, list[bytes]]:
    """Contents only, since an installed package may be read-only."""
    paths = (
        path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    return {path.relative_to(folder).as_posix(): [path.read_bytes()] for path in paths}
