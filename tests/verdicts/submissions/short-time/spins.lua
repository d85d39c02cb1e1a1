-- expect: TLE
while true do end
