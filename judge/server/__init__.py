"""The live event: one process that stores submissions, judges them and serves pages."""
