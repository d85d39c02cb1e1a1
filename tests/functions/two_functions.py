# expect: WA
# says: `fast`, `slow`
def fast(src):
    return f"<{src}>"


def slow(src):
    return "<" + src + ">"


assert fast("a") == slow("a")
# says: `# judge: function NAME`
