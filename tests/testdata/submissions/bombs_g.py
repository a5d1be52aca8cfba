"""Bombs in Python: a box-drawn grid, ten marks at most, and a first reveal that is always safe."""
import random
import readline  # gives input() its arrow keys, and takes the terminal out of line mode
import time

LETTERS = "ABCDEFGHIJ"
shown, bombs = {}, set()


def draw(message):
    print("\n" * 40 + "     " + "   ".join(LETTERS))
    print("   ┌" + "───┬" * 9 + "───┐")
    for row in range(10):
        print(f"{row + 1:<3}│" + "".join(f" {shown.get((row, col), ' ')} │" for col in range(10)))
        print("   ├" + "───┼" * 9 + "───┤" if row < 9 else "   └" + "───┴" * 9 + "───┘")
    print(message)


def end(text):
    draw("")
    time.sleep(0.3)
    input(text + "\n(Enter closes the game) ")
    raise SystemExit


message = "Good luck!"
while True:
    marks = {square for square in shown if shown[square] == "X"}
    if len(shown) == 100 and marks == bombs:
        end("*** game over - well done ***")
    draw(message)
    message = ""
    option = input(f"[{10 - len(marks)} marks left] r/m/u/x: ")
    if option == "x":
        if input("really? y/n: ") == "y":
            break
    elif option in ("r", "m", "u"):
        text = input("where: ").upper()
        if len(text) < 2 or text[0] not in LETTERS or not text[1:].isdigit() or not 1 <= int(text[1:]) <= 10:
            message = "that is not a square"
            continue
        square = row, col = int(text[1:]) - 1, LETTERS.index(text[0])
        if option == "r":
            bombs = bombs or set(random.sample([(r, c) for r in range(10) for c in range(10) if (r, c) != square], 10))
            if square in bombs:
                shown.update(dict.fromkeys(bombs, "*"))
                end("*** game over ***")
            shown[square] = sum(abs(r - row) < 2 and abs(c - col) < 2 for r, c in bombs)
        elif option == "m" and square not in shown and len(marks) < 10:
            shown[square] = "X"
        elif option == "u" and square in marks:
            del shown[square]
    else:
        message = "lower-case r, m, u or x, please"
