# Start a Clojure program. Arguments: the memory limit and the stack size in MiB, what clojure.sh
# made, and the source.
memory=$1 stack=$2 program=$3
shift 3

# Clojure's own classes take memory beside the heap. Optimising them takes more of a short time
# limit than the program would win back.
heap=$((memory > 128 ? memory - 96 : 32))
exec sh "${0%/*}/jvm.sh" "$memory" "$stack" -Xmx${heap}m -Xms$((heap / 2))m \
    -XX:TieredStopAtLevel=1 "@$program" "${0%/*}/run.clj" "$@"
