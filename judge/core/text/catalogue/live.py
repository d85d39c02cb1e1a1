"""What the server says about any request."""

ENGLISH = {
    "no-page": "There is no such page.",
    "too-fast": "That is more than %(limit)s in a minute. Wait, then try again.",
    "request-too-large": "A request may have %(size)s at most.",
    "malformed": "The request is incomplete or malformed.",
    "not-saved": "Not saved: the server cannot write to its disk. Tell the organiser.",
    "stale-form": "This form is out of date. Reload the page, and send it again.",
    "organiser-only": "Open the organiser's link that `judge serve` printed.",
    "bad-text": "The text needs 1 to %(limit)s characters.",
    "problem-closed": "No such problem is open. These are: %(problems)s.",
    "too-many-questions": "You have %(limit)s questions waiting for an answer. Ask in person.",
    "no-groups": "This contest has no groups.",
    "no-feed-tokens": "This feed has no tokens. Read it again from the start.",
    "asked": "Your question has reached the organiser.",
}
