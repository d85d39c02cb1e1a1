"""What a grade is worth under `points` scoring."""

from judge.core.problem import Problem
from judge.core.results import Grade

FULL_MARKS = 100


def max_score(problem: Problem) -> float:
    return FULL_MARKS


def score(problem: Problem, grade: Grade) -> float:
    return round(FULL_MARKS * grade.passed / len(grade.cases), 2)
