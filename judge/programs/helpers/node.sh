# Start Node to fit a memory limit. Arguments: the limit and the stack size in MiB, then node's.
memory=$1 stack=$2
shift 2

# The heap may pass the limit, so that a greedy program gets MLE and not Node's own abort. It grows
# in small steps, so that garbage does not take it there.
exec node --max-old-space-size=$((memory * 5 / 4)) --stack-size=$((stack * 1000)) \
    --initial-old-space-size=$((memory / 4)) --max-semi-space-size=$((memory / 32 + 1)) \
    --heap-growing-percent=30 --require "${0%/*}/blocking.cjs" \
    --require "${0%/*}/blocking.cjs" "$@"
