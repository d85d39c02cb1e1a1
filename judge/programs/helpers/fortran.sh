# Build a Fortran program. Arguments: its folder, then gfortran's.
folder=$1
shift

# A module must be compiled before those that use it, so check them all until no new one appears.
if [ "$(find "$folder" -type f | wc -l)" -gt 1 ]; then
    known=-1
    while found=$(find "$TMPDIR/" -name '*.mod' | wc -l) && [ "$found" -gt "$known" ]; do
        known=$found
        gfortran -fsyntax-only "$@" 2>/dev/null && break
    done
fi
exec gfortran "$@"
