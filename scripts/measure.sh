#!/usr/bin/env bash
# Measures what needs a real process: Blasto beside cat on a pipe, piped play beside the program in $BASELINE, and
# peak memory.
# It needs Linux, Go, python3, hyperfine and GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
go build -o "$work/" .
go build -o "$work/listing" main.go prompt.go grid.go display.go
cd "$work"

awk 'BEGIN { for (i = 0; i < 100000; i += 2) print "M\nA1\nU\nA1" }' >moves
hyperfine --warmup 1 --runs 10 --style basic --parameter-list program "${BASELINE:+$BASELINE,}./bombs,./listing" '{program} <moves | cat >/dev/null'

python3 - <<'END'
import random
random.seed(1)

def write(name, rows, missiles=()):
    with open(name, "w") as f:
        f.writelines(bytes(row).decode() + "\n" for row in rows)
        f.writelines("%d %d\n" % m for m in missiles)

def scatter(side, mines):
    rows = [bytearray(b"0" * side) for _ in range(side)]
    for i in random.sample(range(side * side), mines):
        rows[i // side][i % side] = ord("1")
    return rows

def shots(side, count):
    return ((random.randrange(side), random.randrange(side)) for _ in range(count))

write("field", scatter(500, 200000), shots(500, 1000))
full = [b"1" * 5000] * 5000
write("full", full, [(0, 0)])
write("missiles", full, shots(5000, 1000000))

spiral = [bytearray(b"0" * 5000) for _ in range(5000)]
row, col, down, right = 0, -1, 0, 1
for length in [5000, 4999] + [n for n in range(4999, 0, -2) for _ in (0, 1)][1:]:
    for _ in range(length):
        row, col = row + down, col + right
        spiral[row][col] = ord("1")
    down, right = right, -down
write("spiral", spiral, [(0, 0)])

# Numbers scattered over the whole board, as classic play leaves them.
rows = scatter(1000, 350000)
write("tangled", rows)
with open("scatter", "w") as f:
    name = lambda c: (name(c // 26 - 1) if c >= 26 else "") + chr(65 + c % 26)
    for r, cells in enumerate(rows):
        print("r", *(name(c) + str(r + 1) for c in range(1000) if cells[c] == ord("0") and random.random() < 0.35), file=f)
END

./bombs blasto field --size 500x500 >output
ls -lh output
hyperfine --warmup 5 --runs 40 --style basic './bombs blasto field --size 500x500 | cat >/dev/null' 'cat output | cat >/dev/null'

peak() {
  local label=$1
  shift
  /usr/bin/time -f "$label: %e s, %M KB" ./bombs "$@" >/dev/null
}
for file in full spiral missiles; do
  peak "blasto $file" blasto $file --size 5000x5000 --summary
done
awk 'BEGIN { for (i = 0; i < 1000000; i += 2) print "m a1\nu a1" }' | peak "1000000 moves" --seed 1
printf '%s\n' 'r sf500' undo 'r a1' 'save game' | peak "1000x1000 cascade, undo and save" --size 1000x1000 --bombs 1000 --rules modern --seed 1
peak "1000x1000 resume" resume game </dev/null
for command in hint auto; do
  { cat scatter; echo $command; } | peak "1000x1000 tangled game and $command" --board tangled --screen-reader
done
for games in 2000 20000; do
  peak "autoplay $games" autoplay --level expert --games $games --seed 1
done
