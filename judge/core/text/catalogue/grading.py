"""What the judge says about a program."""

ENGLISH = {
    "text": "%(text)s",
    "both": "%(first)s %(second)s",
    "with-output": "%(first)s\n%(output)s",
    "no-answer": "The program printed no answer.",
    "ends-early": "The output ends before line %(line)s.",
    "goes-on": "The output goes on after the answer, at line %(line)s.",
    "differs": "The output differs from the answer on line %(line)s.",
    "token-missing": "The output ends where `%(wanted)s` should come.",
    "token-extra": "The output has `%(got)s` too many.",
    "token-differs": "The output has `%(got)s` where `%(wanted)s` should come.",
    "item-missing": "The output lacks `%(wanted)s`.",
    "checker-refused": "The checker refused the output.",
    "interactor-refused": "The interactor refused the output.",
    "program-ended": "The program %(how)s.",
    "build-ended": "The build %(how)s.",
    "no-program": "The build made no program that can be started. Does the source have one `main`?",
    "no-run-script": "The build left no `run` script to start.",
    "bad-path": "A file's path cannot be used here (%(cause)s). Shorten it, or rename the file.",
    "time-limit": "passed the time limit of %(limit)s",
    "wall-limit": "was still sleeping or waiting at the time limit of %(limit)s",
    "memory-limit": "passed the memory limit of %(limit)s",
    "output-limit": "passed the output limit of %(limit)s",
    "file-limit": "passed the file size limit of %(limit)s",
    "process-limit": "passed the limit of %(limit)s processes and threads",
    # Only in stored grades.
    "starved": "got too little CPU time to finish, because the machine is overloaded",
    "exit-status": "exited with status %(status)s",
    "signal": "was ended by signal %(number)s (%(name)s)",
    "machine-trouble": "The machine is in trouble: %(cause)s",
    "no-tmp": (
        "The source uses `%(feature)s`, but this sandbox has no /tmp or /dev/shm. Keep files in the"
        " working directory, and use threads or pipes."
    ),
    "no-more-stack": (
        "This machine does not let a program raise its stack limit. Remove that call: the stack is"
        " already as large as it can be."
    ),
    "small-stack": "This machine allows only %(size)s of stack, which deep recursion can use up.",
    "both-waited": "The interactor was waiting too. Does the program flush after each line?",
    "will-retry": "The judge will try it again by itself, so you need not send it again.",
    "keeps-state": "Run alone, it answers differently: does it keep state?",
    "defines-solve": (
        "The file defines solve(): to have the judge call it, put the comment `judge: function`"
        " in its first five lines."
    ),
    "gave-up": "The last cases were skipped after %(count)s timeouts or judge errors.",
    "gave-up-in-group": (
        "A group's last cases were skipped after %(count)s timeouts or judge errors in it."
    ),
    "unknown-suffix": (
        "No language has the suffix `%(suffix)s`. Rename the file, or add its language to "
        "event.yaml."
    ),
    "no-suffix": "The file has no suffix. Rename the file, or add its language to event.yaml.",
    "tool-missing": (
        "%(language)s is not installed: `%(tool)s` was not found. To get it: %(remedy)s"
    ),
    "no-worker-has": "%(language)s is not installed on any worker.",
    "not-installed": "The language %(language)s is not installed.",
    "read-hidden-cases": "Its output is not shown, because that process had read hidden cases too.",
    "private-source": "Its output is not shown, because the source is private.",
}
