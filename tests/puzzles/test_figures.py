"""The puzzles' figure programs. The tests read the answers back from the drawings."""

import re
import runpy
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

import pytest
import yaml
from support import ROOT

CARD, ANY_SUIT, BINGO = SLUGS = ("card-game", "card-game-any-suit", "tetromino-bingo")
PROBLEMS = ROOT / "problems"
SVG = "{http://www.w3.org/2000/svg}"
ELEMENTS = {"svg", "g", "rect", "circle", "line", "path", "polyline", "polygon", "text", "tspan"}
CELL, VERMILION = 20, "#c8401f"
SHAPES = {"I": "####", "L": "###/#..", "O": "##/##", "S": ".##/##.", "T": "###/.#."}

FIRST_CALLS = [1, 2, 4, 5, 3, 60, 17, 21, 23, 22]
CALLS = ",".join(map(str, dict.fromkeys([*FIRST_CALLS, *range(1, 100)]))) + "\n"
GRID = "1,2,3,4,5/6,7,8,9,10/11,12,13,14,15/16,17,18,19,20/21,22,23,24,25\n"
EXAMPLES = {
    CARD: "A1,A2,A3,A4,B3,C3,D5,E5\n",
    ANY_SUIT: "B2,B3,B4,B5,B6,F6,D9,G9\n",
    BINGO: CALLS + GRID,
}


@cache
def load(slug, name):
    return runpy.run_path(str(PROBLEMS / slug / name))


@cache
def cases(slug):
    """Each case's input and expected answer, by name."""
    folder = PROBLEMS / slug
    return {
        case["name"]: (
            case.get("input") or (folder / case["input_file"]).read_text(),
            case["expected"],
        )
        for case in yaml.safe_load((folder / "problem.yaml").read_bytes())["cases"]
    }


def draw(slug, text):
    """The parsed figure, after checking that it is plain, wordless SVG."""
    svg = load(slug, "figure.py")["figure"](iter(text.splitlines()) if slug == BINGO else text)
    assert len(svg) < (16_000 if slug == BINGO else 6000)
    assert not re.search(r"style|href|url\(| on\w+=", svg)
    root = ElementTree.fromstring(svg)
    assert set(root.attrib) == {"viewBox", "width", "height"}
    assert {element.tag for element in root.iter()} <= {SVG + name for name in ELEMENTS}
    assert not re.search("[A-Za-z]{2}", " ".join(root.itertext()))
    return root


@pytest.mark.parametrize("slug", SLUGS)
def test_the_statements_show_what_the_program_prints_for_their_example(slug):
    command = [sys.executable, "-I", "-S", PROBLEMS / slug / "figure.py"]
    printed = subprocess.check_output(command, input=EXAMPLES[slug], text=True)
    assert printed == (PROBLEMS / slug / "example.svg").read_text()
    for language in ("en", "ja"):
        statement = (PROBLEMS / slug / f"statement.{language}.md").read_text(encoding="utf-8")
        assert re.findall(r"!\[.+\]\((.+)\)", statement) == ["example.svg"]
        assert EXAMPLES[slug].splitlines()[-1] in statement


# The card games


def cards_in(element):
    """The suit and rank under each dot, counted from 0."""
    dots = element.iter(SVG + "circle")
    return sorted((int(d.get("cy")) // CELL - 1, int(d.get("cx")) // CELL - 1) for d in dots)


def drawn_score(slug, hand):
    root = draw(slug, hand)
    cards = sorted(("ABCDEFG".index(s), int(r) - 1) for s, r in hand.strip().split(","))
    assert cards_in(root) == cards
    score = 0
    for element in root.iterfind(f"{SVG}g[{SVG}rect]"):
        group = cards_in(element)
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(group)]
        assert set(steps) == {(0, 1)} or {rank for _, rank in steps} == {0}
        gaps = sum(suit > 1 for suit, _ in steps)
        assert slug == ANY_SUIT or not gaps
        assert len(element.findall(SVG + "rect")) == gaps + 1
        assert len(element.findall(SVG + "path")) == bool(gaps)
        score += (len(group) - 1) ** 2
    return str(score or "-")


@pytest.mark.parametrize("slug", [CARD, ANY_SUIT])
def test_the_drawn_groups_give_the_expected_score(slug):
    for name, (hand, expected) in cases(slug).items():
        assert drawn_score(slug, hand) == expected, name


@pytest.mark.parametrize(("slug", "size"), [(CARD, 24), (ANY_SUIT, 14)])
def test_larger_hands_are_drawn_with_the_references_score(slug, size):
    for seed in range(10):
        hand = load(slug, "generator.py")["generate"](seed, size)
        expected = load(slug, "reference/depth_first.py")["solve"](hand.strip())
        assert drawn_score(slug, hand) == expected, hand


# Bingo


def at_origin(cells):
    left, top = map(min, zip(*cells, strict=True))
    return frozenset((x - left, y - top) for x, y in cells)


def orientations(letter):
    rows = SHAPES[letter].split("/")
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    return {
        at_origin([(a * x, b * y) for x, y in turned])
        for turned in (cells, [(y, x) for x, y in cells])
        for a in (1, -1)
        for b in (1, -1)
    }


def drawn_cards(text):
    """Each drawn card's caption and winning cells."""
    return [
        (
            card[-1].text,
            {
                (int(cell.get("x")) // CELL, int(cell.get("y")) // CELL)
                for cell in card.iterfind(f"{SVG}rect[@fill='{VERMILION}']")
            },
        )
        for card in draw(BINGO, text).iterfind(f".//{SVG}g[@transform]")
    ]


def test_each_orientation_is_drawn_and_named():
    seen = set()
    for name, (text, _) in cases(BINGO).items():
        if name.startswith("shape-"):
            letter = name.split("-")[1].upper()
            for caption, cells in drawn_cards(text):
                assert caption == letter, name
                assert at_origin(cells) in orientations(letter), name
                seen.add(at_origin(cells))
    assert len(seen) == 19


def test_the_captions_give_the_expected_counts():
    for name, (text, expected) in cases(BINGO).items():
        if not name.endswith("-cards"):
            captions = Counter(caption for caption, _ in drawn_cards(text))
            assert ",".join(f"{s}:{captions[s]}" for s in SHAPES) == expected, name


def test_a_card_is_drawn_at_the_moment_it_wins():
    assert drawn_cards(EXAMPLES[BINGO]) == [("T", {(1, 3), (0, 4), (1, 4), (2, 4)})]
    assert len(list(draw(BINGO, EXAMPLES[BINGO]).iter(SVG + "circle"))) == 5


def test_a_card_that_never_wins_is_drawn_at_its_first_jump():
    assert drawn_cards(cases(BINGO)["jump-to-five"][0]) == [("5 > 4", set())]


@pytest.mark.parametrize(("count", "more"), [(1, []), (3, []), (4, []), (5, ["+1"]), (40, ["+36"])])
def test_cards_after_the_fourth_are_only_counted(count, more):
    text = CALLS + GRID * count
    assert len(drawn_cards(text)) == min(count, 4)
    assert [label for label in draw(BINGO, text).itertext() if "+" in label] == more
