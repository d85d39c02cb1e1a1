"""Usage: generator.py SEED SIZE. Prints a random order of calls and SIZE random cards."""

import random
import sys
from collections.abc import Iterator

CARD = "/".join(["%d,%d,%d,%d,%d"] * 5) + "\n"

# Two byte values stand for each number. The rest are dropped, so all numbers are equally likely.
NUMBER_OF_BYTE = bytes(byte % 99 + 1 for byte in range(256))
SPARE_BYTES = bytes(range(2 * 99, 256))


def draw(rng: random.Random, count: int) -> tuple[int, ...]:
    """Distinct numbers from 1 to 99. Drawing bytes in bulk is quicker than random.sample."""
    drawn = b""
    while len(distinct := dict.fromkeys(drawn)) < count:
        drawn += rng.randbytes(44).translate(NUMBER_OF_BYTE, SPARE_BYTES)
    return tuple(distinct)[:count]


def generate(seed: int, size: int) -> Iterator[str]:
    rng = random.Random(seed)
    yield ",".join(map(str, draw(rng, 99))) + "\n"
    for _ in range(size):
        yield CARD % draw(rng, 25)


if __name__ == "__main__":
    if len(sys.argv) != 3 or int(sys.argv[2]) < 1:
        sys.exit("usage: generator.py SEED SIZE, with SIZE 1 or more")
    sys.stdout.writelines(generate(int(sys.argv[1]), int(sys.argv[2])))
