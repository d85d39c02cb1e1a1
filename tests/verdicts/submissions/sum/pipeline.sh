# expect: AC
tr ' ' '\n' | sort -n | awk '{ sum += $1 } END { print sum }'
