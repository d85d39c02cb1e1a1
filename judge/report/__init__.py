"""From grades to results.json and pages. Nothing here runs a program."""
