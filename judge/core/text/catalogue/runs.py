"""What the judge says about runs and hints."""

ENGLISH = {
    "run-cut-short": (
        "The remaining samples were not run. A run stops at its first timeout, or after "
        "%(seconds)s seconds."
    ),
    "input-unchecked": "The judge could not tell whether this input keeps to the problem's rules.",
    "input-refused": (
        "This input breaks the problem's rules, so no case is like it. Compare it with the "
        "statement."
    ),
    "line-refused": (
        "Line %(line)s of this input breaks the problem's rules, so no case is like it. Compare"
        " it with the statement."
    ),
    "no-samples": "This problem has no samples. Run your program on an input of your own.",
    "input-too-large": "Your own input may have %(size)s at most.",
    "no-room-for-runs": "The judge cannot take this run now. Try again in a moment.",
    "replaced-run": "Your newer run, of another problem, took its place.",
    "run-failed": (
        "The judge failed, and your program is not to blame. Run it again, and tell the "
        "organiser if this lasts."
    ),
    "run-unknown-language": (
        "The judge cannot tell this program's language. Pick one from the list, or give the "
        "file its usual suffix."
    ),
    "only-workers-have": (
        "Runs use the organiser's machine, which lacks %(language)s. You can still submit in it."
    ),
    "run-stands": "Nothing has changed since run %(number)s, so its result stands.",
    "no-hint": "There is no hint for this submission.",
    "one-hint-at-a-time": "Your other hint is still being looked for. Ask again when it has come.",
    "hint-failed": (
        "The judge failed while it looked, and your program is not to blame. You can ask again."
    ),
    "hint-needs-language": (
        "Hints use the organiser's machine, which lacks this program's language."
    ),
    "no-hint-found": (
        "No failing input was found to show you. Inputs tried: %(count)s. The fault may need a "
        "rare or a large one."
    ),
    "hint-too-large": (
        "It got %(verdict)s on a new input, but that could not be made small enough to show."
    ),
    "fails-after": (
        "It answers the last line wrongly, but rightly when that line comes alone: it keeps "
        "something from one case to the next."
    ),
}
