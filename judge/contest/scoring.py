"""What a grade is worth under `points` scoring."""

from judge.core.problem import Group, Problem
from judge.core.results import Grade, Verdict

FULL_MARKS = 100


def max_score(problem: Problem) -> float:
    return sum(group.points for group in problem.groups) if problem.groups else FULL_MARKS


def groups_won(problem: Problem, grade: Grade) -> list[Group]:
    pairs = zip(problem.cases, grade.cases, strict=True)
    lost = {case.group for case, result in pairs if result.verdict != Verdict.AC}
    return [group for group in problem.groups if group.name not in lost]


def score(problem: Problem, grade: Grade) -> float:
    """By groups if the problem has them, else by the share of cases passed."""
    if problem.groups:
        return sum(group.points for group in groups_won(problem, grade))
    return round(FULL_MARKS * grade.passed / len(grade.cases), 2)
