"""The English for each message code. report/locale/ja has the Japanese, in files of the same names.

Grades and the console's log store codes and their arguments' names, so those are kept for good.
"""

from judge.core.text.catalogue import (
    console,
    grading,
    live,
    people,
    presenting,
    runs,
    starters,
    uploads,
)

ENGLISH = {
    code: text
    for area in (grading, live, people, uploads, runs, console, presenting, starters)
    for code, text in area.ENGLISH.items()
}
