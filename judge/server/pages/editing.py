"""A stored submission, as its author gets it back to work on."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from judge.contest.model import Submission, Upload
from judge.core.encoding import guess_text
from judge.core.program import Language, SourceFile
from judge.server.http.uploads import says_no_language

# A form may have 50 fields.
_MAX_FIELDS = 40


@dataclass(frozen=True)
class Editable:
    """One text for the code box, or else `files`."""

    number: int
    language: str
    text: str = ""
    files: tuple[SourceFile, ...] = ()

    @staticmethod
    def of(submission: Submission, upload: Upload, languages: Sequence[Language]) -> "Editable":
        language = next((one for one in languages if one.id == submission.language), None)
        picked = language.id if language else ""
        first = upload.files[0]
        # The box would lose a suffix that no language has.
        fits = language or says_no_language(first.path)
        if upload.is_folder or not fits or (text := _text_of(first)) is None:
            return Editable(submission.id, picked, files=upload.files)
        return Editable(submission.id, picked, text)

    @property
    def texts(self) -> dict[str, str]:
        """Each of `files` by its path, or none unless a form with no script can hold them all."""
        found = {f.path: text for f in self.files if (text := _text_of(f)) is not None}
        return found if len(found) == len(self.files) <= _MAX_FIELDS else {}

    def to_json(self) -> dict[str, Any]:
        files = [[file.path, base64.b64encode(file.data).decode()] for file in self.files]
        return {"language": self.language, "text": self.text, "files": files}


def _text_of(file: SourceFile) -> str | None:
    text = guess_text(file.data)
    return None if text is None or "\0" in text else text.replace("\r\n", "\n")
