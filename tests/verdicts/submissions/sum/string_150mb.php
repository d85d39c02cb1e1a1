<?php
// expect: AC
// PHP's own default limit is 128 MB, which is under the problem's.
echo str_repeat("3", 150000000)[0], "\n";
