<?php
// expect: RTE
// says: no answer
throw new Exception("no answer");
