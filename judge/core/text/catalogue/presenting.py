"""What the judge says about the presentation round."""

ENGLISH = {
    "cannot-present": "The presentation shows every verdict: start and unfreeze first.",
    "presenting": "Start the presentation round.",
    "presented": "Stop the presentation round.",
    "cannot-show": "Only a submission that has a verdict and is not withdrawn can be presented.",
    "too-many-shown": (
        "You can present up to %(limit)s solutions for each problem. Take one out first."
    ),
    "chosen": "#%(number)s is in your presentation.",
    "unchosen": "#%(number)s is no longer among your choices.",
}
