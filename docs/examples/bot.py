"""Plays one game of Bombs by following its hints. The arguments are passed on to bombs."""
import json
import subprocess
import sys

game = subprocess.Popen(["bombs", "--json", *sys.argv[1:]],
                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def send(command):
    print(command, file=game.stdin, flush=True)
    return json.loads(game.stdout.readline())


state = json.loads(game.stdout.readline())
while state["status"] == "playing":
    hint = send("hint")["hint"]
    state = send(hint["action"] + " " + hint["square"])
print(state["status"], "with 3BV", state["3bv"])
