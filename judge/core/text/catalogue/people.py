"""What the judge says about joining, and about who is in the event."""

ENGLISH = {
    "wrong-link": "This link is not right. Check it against the one you were given.",
    "join-first": "Join first, with the link or the QR code on the screen or on your slip.",
    "name-taken": (
        "That name is taken. If it is yours, use your personal link or your slip, or ask the "
        "organiser."
    ),
    "bad-name": "A name needs 1 to %(limit)s visible characters.",
    "event-full": "The event is full.",
    "removed": "The organiser has removed you from this event.",
    "renamed": "Rename %(old)s to %(new)s.",
    "removed-someone": "Remove %(name)s.",
    "restored-someone": "Restore %(name)s.",
    "name-alike": "That name looks the same as %(name)s. Choose one that is easier to tell apart.",
    "wrong-code": (
        "This code is not right. Check it against your slip: it has ten letters and digits."
    ),
    "invited-only": (
        "This event is by invitation. Use the link or the code on your slip, or ask the "
        "organiser for one."
    ),
    "will-be-shut-out": (
        "They leave the standings, and their pages say that they were removed. They cannot "
        "submit, and their link stops working."
    ),
    "submissions-stop-counting": "Their submissions (%(count)s) no longer count.",
    "can-be-restored": "Nothing is deleted, and you can restore them.",
    "invited": "Invite %(count)s: %(names)s.",
    "names-new": "Each of these gets a personal link: %(names)s",
    "names-repeated": "Listed more than once, and taken once: %(names)s.",
    "names-present": "Already in, and left as they are (%(count)s): %(names)s.",
    "names-removed": (
        "You removed these, and they stay out until you restore them in the list: %(names)s."
    ),
    "column-used": (
        "The names are taken from column %(column)s. You can give another column's number under"
        " the list."
    ),
    "heading-left-out": "The first line, “%(text)s”, is left out as a heading.",
    "nobody-new": "The list has no new name.",
    "bad-lines": "Nobody was invited, as some lines need correcting (%(count)s).",
    "on-line": "Line %(line)s: %(why)s",
    "on-line-with": "Line %(line)s, “%(text)s”: %(why)s",
    "no-name-in-column": "Column %(column)s has no name. Add one, or delete the line.",
    "name-spans-lines": "The quotes hold several lines. Put each name on one line.",
    "list-too-long": (
        "A list may have %(limit)s characters at most. Paste only the column with the names."
    ),
    "too-many-people": (
        "An event holds %(limit)s people or teams at most, counting those who were removed."
    ),
}
