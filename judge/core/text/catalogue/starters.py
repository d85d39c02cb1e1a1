"""The comments in a starter, and why there may be none."""

ENGLISH = {
    "starter-title": "Problem: %(title)s",
    "starter-at-home": "To check the samples: %(command)s",
    "starter-submit": "Submit the whole file. With ONLINE_JUDGE=1, it reads its input.",
    "starter-solve": "From one case's input, with no final newline, to its answer.",
    "starter-debug": "Debug on standard error only: %(example)s",
    "starter-samples": "The rest needs no change. A sample is a name, input and answer.",
    "starter-left-out": "Samples that do not fit here, which `judge test` runs too: %(count)s",
    "starter-inexact": (
        'Other answers may be right too, so one that differs is "unsure". The judge decides.'
    ),
    "no-starter": "There is no starter for this language.",
}
