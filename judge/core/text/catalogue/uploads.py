"""What the judge says about a program that someone sends."""

ENGLISH = {
    "output-count": "This problem has %(samples)s samples, but %(outputs)s outputs came.",
    "empty-submission": "The submission is empty. Choose a file, or paste your code.",
    "submission-too-large": "A submission may have %(size)s in %(files)s files at most.",
    "bad-file-name": "Each file needs a plain name of its own.",
    "too-many-waiting": "You have %(limit)s submissions waiting. Let those finish first.",
}
