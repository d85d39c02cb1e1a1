# Turn TypeScript into JavaScript. Arguments: the link to make to the result, then the main source.
#
# Types are not checked: without Node's declarations, a correct program would fail. With --noLib,
# tsc stops checking after the syntax, and what it says of the missing library names no file.
tsc --noLib --pretty false --target es2022 --module commonjs --esModuleInterop "$2" >"$TMPDIR/.said"
if grep '([0-9]*,[0-9]*): error TS' "$TMPDIR/.said"; then
    exit 1
elif [ ! -f "${2%.ts}.js" ]; then
    cat "$TMPDIR/.said"
    exit 1
fi
ln -s "${2%.ts}.js" "$1"
