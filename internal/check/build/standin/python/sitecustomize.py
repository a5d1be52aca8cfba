"""Python reads this before a program. It does for Python what clock.c and console.c do for C."""
import os
import sys
import time

skipped = 0
real_system = os.system


def sleep(seconds):
    global skipped
    sys.stdout.flush()
    skipped += seconds


def moved_on(clock, shift):
    return lambda: clock() + shift + skipped


def system(command):
    if command.strip().lower() not in ("cls", "clear"):
        return real_system(command)
    if sys.stdout.isatty():
        print("\033[H\033[2J", end="", flush=True)
    return 0


os.system = system
if "BOMBS_CHECK_CLOCK" in os.environ:
    time.sleep = sleep
    time.time = moved_on(time.time, int(os.environ["BOMBS_CHECK_CLOCK"]) - int(time.time()))
    time.monotonic = moved_on(time.monotonic, 0)
    time.perf_counter = moved_on(time.perf_counter, 0)
