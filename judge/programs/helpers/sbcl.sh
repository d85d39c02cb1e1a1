# Start SBCL to fit a memory limit. Arguments: the limit and the stack size in MiB, then the source.
#
# The heap may pass the limit, so that a greedy program gets MLE and not SBCL's own abort.
memory=$1 stack=$2
shift 2
exec sbcl --dynamic-space-size $((memory * 2)) --control-stack-size "$stack" --script "$@"
