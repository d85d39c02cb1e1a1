"""Saying no to a request."""

from judge.core.text.messages import Message
from judge.event import errors

_STATUSES = {
    errors.Invalid: 400,
    errors.Forbidden: 403,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.TooMany: 429,
}


class HttpError(Exception):
    """A status, and a sentence for the person who asked."""

    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status, self.message = status, message

    @staticmethod
    def of(refused: errors.Refused) -> "HttpError":
        return HttpError(_STATUSES[type(refused)], refused.message)


def not_found() -> HttpError:
    return HttpError(404, Message.of("no-page"))
