# expect: TLE
loop {}
