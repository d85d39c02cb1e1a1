# Run a Julia file. Julia takes over 2 s to compile the code that reports an error, which would turn
# RTE into TLE. So this report is interpreted, and brief.
module Judge
Base.Experimental.@compiler_options compile=min optimize=0 infer=false

function report(problem, trace)
    while problem isa LoadError
        problem = problem.error
    end
    Core.print(Core.stderr, "ERROR: ")
    if problem isa BoundsError && isdefined(problem, :i)
        Core.print(Core.stderr, "BoundsError at index ", problem.i)
    else
        Base.invokelatest(showerror, stderr, problem)
    end
    for frame in stacktrace(trace[1:min(end, 100)])
        if startswith(String(frame.file), dirname(PROGRAM_FILE) * "/")
            Core.print(Core.stderr, "\n  ", frame.func, " at ", frame.file, ":", frame.line)
        end
    end
    exit(1)
end
end

Core.eval(Base, Expr(:(=), :PROGRAM_FILE, popfirst!(ARGS)))
try
    include(PROGRAM_FILE)
catch problem
    Judge.report(problem, catch_backtrace())
end
