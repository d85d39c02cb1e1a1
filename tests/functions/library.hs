-- judge: function bracket
-- expect: AC
-- calls: bracket
-- io: stdin
module Brackets (bracket) where

bracket :: String -> IO String
bracket src = putStrLn "noise" >> return ("<" ++ src ++ ">")
