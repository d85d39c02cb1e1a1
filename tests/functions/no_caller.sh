# expect: WA
# says: read -r a b
solve() { echo "<$1>"; }
echo ok
