# expect: AC
# calls: calc
# io: stdin
from __future__ import annotations

import a_test_library_that_is_absent, os, unittest


@a_test_library_that_is_absent.slow
class Cases(unittest.TestCase):
    def test_one(self):
        self.assertEqual(calc("own"), "<own>")


def calc(src: NoSuchType, brackets="<>"):
    return os.path.join(brackets[0] + src + brackets[1])


unittest.main()
