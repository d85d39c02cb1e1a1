"""An event, from taking a submission in to publishing the results. Nothing here speaks HTTP."""
