-- expect: AC
-- calls: solve
module Main (main) where

solve :: String -> String
solve src = "<" ++ src ++ ">"

test :: String -> String -> IO ()
test src expected = putStrLn (if solve src == expected then "ok" else "NG")

main :: IO ()
main = do
  test "a" "<a>"
