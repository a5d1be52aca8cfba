"""Python reads this before a program. It does for Python what clock.c and console.c do for C."""
import builtins
import os
import sys
import time

from standin_calls import report_call

real_system, real_import = os.system, builtins.__import__
elapsed = 0


def system(command):
    if command.strip().lower() not in ("cls", "clear"):
        return real_system(command)
    if sys.stdout.isatty():
        if command.strip().lower() == "cls":
            report_call("cls")
        print("\033[H\033[2J", end="", flush=True)
    return 0


def import_module(name, scope=None, *args, **options):
    """Python's own library takes msvcrt for a sign of Windows, so only a student's code is given it."""
    if name == "msvcrt" and not (scope or {}).get("__file__", os.__file__).startswith(os.path.dirname(os.__file__)):
        name = "standin_msvcrt"
    return real_import(name, scope, *args, **options)


def sleep(seconds):
    global elapsed
    sys.stdout.flush()
    elapsed += seconds


def now():
    global elapsed
    elapsed += 0.001
    return int(os.environ["BOMBS_CHECK_CLOCK"]) + elapsed


def seed(self, a=None, version=2):
    real_seed(self, now() if a is None else a, version)


os.system = system
if os.name != "nt":
    builtins.__import__ = import_module
if "BOMBS_CHECK_CLOCK" in os.environ:
    import random

    time.sleep = sleep
    time.time = time.monotonic = time.perf_counter = now
    real_seed, random.Random.seed = random.Random.seed, seed
    random.seed = random._inst.seed
    random.seed()
