# Build a Clojure program. Arguments: the program to make, then the main source. With none, it
# prints Clojure's version.
#
# The `clojure` command would download its libraries, so java starts the jar that came with it.
command=$(readlink -f "$(command -v clojure)")
home=${command%/bin/*}
for jar in "$home"/lib/clojure/libexec/clojure-tools-*.jar "$home"/libexec/clojure-tools-*.jar \
    "$home/share/java/clojure.jar"; do
    [ -f "$jar" ] && break
done
if [ $# = 0 ]; then
    exec java "@${0%/*}/jvm.args" -cp "$jar" clojure.main -e '(println "Clojure" (clojure-version))'
fi

# Loading Clojure's classes takes over a second, and much less from an archive of them.
java "@${0%/*}/jvm.args" -XX:TieredStopAtLevel=1 "-XX:ArchiveClassesAtExit=$1.jsa" -cp "$jar" \
    clojure.main "${0%/*}/check.clj" "$2" || exit
printf '"%s"\n' "-XX:SharedArchiveFile=$1.jsa" -cp "$jar:${2%/*}" clojure.main >"$1"
