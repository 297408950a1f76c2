"""One process of the test cluster: `node.py LOG` is a scheduler, `node.py LOG ADDRESS` a worker.

It prints its address when it is up, and ends when its standard input is closed.
"""

import asyncio
import sys

from loopback import HOST, guard


async def serve(scheduler):
    from distributed import Scheduler, Worker

    local = {"host": HOST, "port": 0, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    async with Worker(scheduler, nthreads=1, **local) if scheduler else Scheduler(**local) as node:
        print(node.address, flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    guard(sys.argv[1])
    asyncio.run(serve(sys.argv[2] if sys.argv[2:] else None))
