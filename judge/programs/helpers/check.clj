;; Check a Clojure file's syntax without running it.
(let [path (first *command-line-args*)
      in (clojure.lang.LineNumberingPushbackReader. (clojure.java.io/reader path))
      ;; Aliases exist only once the file runs, so any will do.
      resolver (reify clojure.lang.LispReader$Resolver
                 (currentNS [_] 'user)
                 (resolveClass [_ name] name)
                 (resolveAlias [_ name] name)
                 (resolveVar [_ name] name))]
  (try
    (binding [*reader-resolver* resolver, *suppress-read* true]
      (while (not= ::end (read {:eof ::end} in))))
    (catch Exception error
      (binding [*out* *err*]
        (println (str path ":" (.getLineNumber in) ":") (ex-message (or (ex-cause error) error))))
      (System/exit 1))))
