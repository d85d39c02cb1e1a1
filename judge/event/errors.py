"""The ways in which an event says no to one of its people."""

from judge.core.text.messages import Message


class Refused(Exception):
    """A request that changed nothing. `message` tells the person who made it why."""

    def __init__(self, code: str, /, **args: str | int) -> None:
        self.message = Message.of(code, **args)
        super().__init__(self.message)


class Invalid(Refused):
    pass


class Forbidden(Refused):
    pass


class Conflict(Refused):
    """It would be fine at another moment, or under another name."""


class TooLarge(Refused):
    pass


class TooMany(Refused):
    pass
