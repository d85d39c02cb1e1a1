"""The terminal, as the listener of long work."""

from dataclasses import replace

from judge.cli.output.progress import progress_bar
from judge.cli.output.terminal import say, show_grade, warn
from judge.core.listener import Listener

TERMINAL = Listener(warn, say, track=progress_bar)
TERMINAL_WITH_GRADES = replace(TERMINAL, graded=show_grade)
