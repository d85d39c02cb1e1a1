# expect: AC
# calls: 囲む
def 開く(src):
    return "<" + src


def 囲む(src):
    return 開く(src) + ">"


print(囲む("own"))
