"""The report, in a real browser."""

from support import SUM


def test_it_compares_with_each_reference_and_shows_failures_as_text(event, page):
    event.problem([("1 2", "3")], references=["first.py", "second.py"])
    for name in ("problems/sum/first.py", "problems/sum/second.py", "submissions/sum/right.py"):
        event.write(name, SUM)
    event.write('submissions/sum/<b>A&B".py', "print('</pre></script><i>x</i>')")
    grades = event.grade()
    page.goto((event.root / "results/index.html").as_uri())
    row = page.locator("tr", has_text="right.py").inner_text()
    for reference in ("first.py", "second.py"):
        assert f"{grades['right.py']['cpu_s'] / grades[reference]['cpu_s']:.2f}×" in row
    page.get_by_text('<b>A&B".py: WA').click()
    assert page.locator("dd").all_inner_texts() == ["1 2", "3", "</pre></script><i>x</i>"]
