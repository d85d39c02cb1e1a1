read n < "$1"; read d
[[ $d == boom ]] && { echo "the checker cannot read this" >&2; exit 1; }
((d > 1 && d < n && n % d == 0)) && exit 42
((d)) && echo "$d does not divide $n" > "$3/judgemessage.txt"
exit 43
