"""Stands in for the console functions of Windows's msvcrt."""
import os
import select
import sys
import termios
import tty

from standin_calls import report_call

MOST_LOOKS = 50
idle_looks = 0


def with_single_keys(action, on_a_pipe):
    sys.stdout.flush()
    if not os.isatty(0):
        return on_a_pipe
    before = termios.tcgetattr(0)
    tty.setcbreak(0, termios.TCSANOW)
    try:
        return action()
    finally:
        termios.tcsetattr(0, termios.TCSANOW, before)


def getch():
    global idle_looks
    idle_looks = 0
    if os.isatty(0):
        report_call("getch")
    return with_single_keys(lambda: os.read(0, 1) or sys.exit(), b"\r").replace(b"\n", b"\r").replace(b"\x7f", b"\b")


def kbhit():
    """A program that keeps looking for a key is waiting for one, so in the end this waits too."""
    global idle_looks
    idle_looks += 1
    return with_single_keys(lambda: bool(select.select([0], [], [], 1 if idle_looks > MOST_LOOKS else 0)[0]), True)


def putwch(character):
    print(character, end="", flush=True)


def putch(byte):
    putwch(byte.decode("latin-1"))


def getwch():
    return getch().decode("latin-1")


def getche():
    key = getch()
    putch(key)
    return key


def getwche():
    return getche().decode("latin-1")
