# Build a Scala program. Arguments: the memory limit in MiB, the program to make, then the sources.
# It makes PROGRAM.jar, and PROGRAM with the arguments that give java Scala's library.
memory=$1 program=$2
shift 2

JAVA_OPTS="-Xmx${memory}m -Xss64m" scalac "-J@${0%/*}/jvm.args" "-J@${0%/*}/scala.args" \
    -J-XX:TieredStopAtLevel=1 -nowarn -encoding UTF-8 -d "$program.jar" "$@" || exit

compiler=$(readlink -f "$(command -v scalac)")
home=${compiler%/bin/*}
jars=$(find "$home/lib" "$home/libexec" "$home/maven2" -name 'scala*-library*.jar' \
    ! -name 'scalajs*' ! -name '*_sjs*' 2>/dev/null | paste -sd: -)
printf '"-Xbootclasspath/a:%s"\n' "$jars" >"$program"
