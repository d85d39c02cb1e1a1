# expect: AC
# asyncio wakes itself through a pair of sockets.
import asyncio

print(asyncio.run(asyncio.sleep(0, 3)))
