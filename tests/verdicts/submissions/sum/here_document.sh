# expect: AC
# Bash may keep a here-document in a temporary file, and names a substitution under /dev/fd.
read -r a b < <(cat)
cat <<END
$((a + b))
END
