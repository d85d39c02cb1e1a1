#!/usr/bin/env escript
%% Build an Erlang program. Arguments: the folder, then the sources, with the main one last.
%%
%% A module may have any name or none, and the main one need not export its entry point.
main([Folder | Paths]) ->
    io:setopts([{encoding, unicode}]),
    {Others, [Main]} = lists:split(length(Paths) - 1, Paths),
    [save(Folder, forms(Path), []) || Path <- Others],
    Forms = forms(Main),
    Module = save(Folder, Forms, [export_all]),
    Defined = [{Name, Arity} || {function, _, Name, Arity, _} <- Forms],
    Calls = [
        {{main, 1}, "main(init:get_plain_arguments())"},
        {{main, 0}, "main()"},
        {{start, 0}, "start()"}
    ],
    case [Call || {Function, Call} <- Calls, lists:member(Function, Defined)] of
        [First | _] -> save(Folder, starter(Module, First), [export_all]);
        [] -> io:put_chars("An Erlang program needs main/1, main/0 or start/0.\n"), halt(1)
    end.

forms(Path) ->
    case file:read_file(Path) of
        {ok, <<"#!", Rest/binary>>} -> ok = file:write_file(Path, ["%", Rest]);
        _ -> ok
    end,
    {ok, [File | Forms]} = epp:parse_file(Path, [filename:dirname(Path)], ['ONLINE_JUDGE']),
    Name = list_to_atom(filename:basename(Path, ".erl")),
    IsNamed = lists:keymember(module, 3, Forms),
    [File] ++ [{attribute, 1, module, Name} || not IsNamed] ++ Forms.

save(Folder, Forms, Options) ->
    case compile:forms(Forms, [report_errors | Options]) of
        {ok, Module, Code} ->
            ok = file:write_file(filename:join(Folder, atom_to_list(Module) ++ ".beam"), Code),
            Module;
        error -> halt(1)
    end.

%% Left alone, the VM never ends, and reports a crash on standard output.
starter(Module, Call) ->
    Start = io_lib:format(
        "start() -> io:setopts([{encoding, unicode}]),"
        " try ~w:~s of _ -> halt(0) catch Kind:Reason:Stack ->"
        " io:format(standard_error, \"~~p: ~~p~~n~~p~~n\", [Kind, Reason, Stack]), halt(1) end.",
        [Module, Call]),
    {ok, Tokens, _} = erl_scan:string(lists:flatten(Start)),
    {ok, Form} = erl_parse:parse_form(Tokens),
    [{attribute, 1, module, judge_start}, Form].
