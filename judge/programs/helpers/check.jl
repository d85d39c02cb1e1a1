# Check a Julia file's syntax without running it. The parser leaves its errors in the tree.
path = ARGS[1]
for part in Meta.parseall(read(path, String); filename=path).args
    if Meta.isexpr(part, (:error, :incomplete))
        problem = part.args[1]
        problem isa Exception ? showerror(stderr, problem) : print(stderr, problem)
        exit(1)
    end
end
