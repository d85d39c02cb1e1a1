"""What the judge says about joining, and about who is in the event."""

ENGLISH = {
    "wrong-link": "This link is not right. Check it against the one you were given.",
    "join-first": "Join first, with the link or the QR code on the screen.",
    "name-taken": (
        "That name is taken. If it is yours, use the link on your page, or ask the organiser."
    ),
    "bad-name": "A name needs 1 to %(limit)s visible characters.",
    "event-full": "The event is full.",
    "removed": "The organiser has removed you from this event.",
    "renamed": "Rename %(old)s to %(new)s.",
    "removed-someone": "Remove %(name)s.",
    "restored-someone": "Restore %(name)s.",
}
