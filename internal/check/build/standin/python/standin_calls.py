"""Tells the marker that a call has had the effect that it has on Windows. See calls.go."""
import os


def report_call(name):
    if "BOMBS_CHECK_CALLS" not in os.environ:
        return
    path = os.path.join(os.environ["BOMBS_CHECK_CALLS"], name)
    if os.path.getsize(path) == 0:
        with open(path, "a") as report:
            report.write("\n")
