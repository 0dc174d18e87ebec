"""Run the benchmarks named on the command line; by default all but the ten-minute one."""

import importlib
import sys

QUICK = [
    "engines",
    "hashlife",
    "rules",
    "analysis",
    "search",
    "circuits",
    "library",
    "frames",
    "load",
    "classes",
    "memory",
]

if __name__ == "__main__":
    for name in sys.argv[1:] or QUICK:
        if name not in [*QUICK, "endurance"]:
            sys.exit(f"There is no benchmark named {name}.")
        print(f"\n== {name}")
        importlib.import_module(f"tests.benchmarks.{name}").main()
