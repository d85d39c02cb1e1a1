"""What the judge says about the presentation round."""

ENGLISH = {
    "cannot-present": "The presentation shows every verdict: start and unfreeze first.",
    "presenting": "Start the presentation round.",
    "presented": "Stop the presentation round.",
}
