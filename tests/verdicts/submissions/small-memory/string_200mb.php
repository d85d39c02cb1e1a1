<?php
// expect: MLE
echo str_repeat("3", 200000000)[0], "\n";
