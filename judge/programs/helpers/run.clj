;; Run a Clojure file, and then its -main, unless it called that itself.
(let [[path & arguments] *command-line-args*
      text (slurp path)
      space (symbol (or (second (re-find #"(?m)^\(ns\s+(?:\^\S+\s+)*([^\s()]+)" text)) "user"))]
  (try
    (binding [*command-line-args* arguments]
      (load-file path)
      (when-let [main (some-> (find-ns space) (ns-resolve '-main))]
        (when-not (re-find #"(?m)^[^;\n]*\((?:apply\s+)?-main\b" text)
          (apply main arguments))))
    ;; Clojure's own report loads a pretty printer, which can turn RTE into TLE.
    (catch Throwable error
      (flush)
      (.print System/err ^String (clojure.main/err->msg error))
      (System/exit 1)))
  (flush)
  ;; The threads of `pmap` and `future` would keep the JVM for another minute.
  (shutdown-agents))
