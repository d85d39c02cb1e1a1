"""The comments in a starter, and why there may be none."""

ENGLISH = {
    "starter-title": "Problem: %(title)s",
    "starter-at-home": "To check the samples: %(command)s",
    "starter-submit": (
        "Submit the whole file. The judge sets ONLINE_JUDGE=1, and then it reads standard input."
    ),
    "starter-solve": (
        "Write this. It gets one case's input, with no final newline, and gives the answer."
    ),
    "starter-debug": "Print debugging to standard error only: %(example)s",
    "starter-samples": "The rest needs no change. Each sample is a name, an input and its answer.",
    "starter-left-out": "Samples that do not fit here, which `judge test` runs too: %(count)s",
    "starter-inexact": (
        'Other answers may be right too, so one that differs is "unsure". The judge decides.'
    ),
    "no-starter": "There is no starter for this language.",
}
