#!/usr/bin/env bash
# Measures the no-guess dealer and autoplay beside Simon Tatham's Mines, each on one core.
# It needs Linux, Go, and Debian's sgt-puzzles; set PEER if sgt-mines is somewhere else.
set -euo pipefail
cd "$(dirname "$0")/.."

peer=${PEER:-$(dpkg -L sgt-puzzles | grep '/games/sgt-mines$')}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
go build -o "$work/" . ./scripts/boardstats

# measure NAME COMMAND... prints the milliseconds for each board that the command writes.
measure() {
  local name=$1 start=$EPOCHREALTIME
  shift
  taskset -c 0 timeout 30 stdbuf -oL "$@" >"$work/$name.ids" || true
  awk -v start="$start" -v end="$EPOCHREALTIME" 'END { print NR ? 1000 * (end - start) / NR : "none" }' "$work/$name.ids"
}

echo 'board         program   ms/board  boards   3BV  border'
while read -r size bombs theirs ours; do
  for name in mines bombs; do
    if [ $name = mines ]; then
      ms=$(measure $name "$peer" --generate "$theirs" "${size}n$bombs")
    else
      ms=$(measure $name "$work/bombs" deal --no-guess --size "$size" --bombs "$bombs" --count "$ours" --seed 1 --format tatham)
    fi
    printf '%-13s %-7s %10s  %s\n' "$size/$bombs" $name "$ms" "$("$work/boardstats" <"$work/$name.ids")"
  done
done <<'END'
30x16 99 2000 20000
30x16 170 200 5000
30x16 200 30 2000
100x100 2000 60 1000
100x100 3500 1 200
END

echo
echo "Mines deals one 30x16/99 board in $(measure mines "$peer" --generate 2000 30x16n99) ms. Autoplay, on one core and then two:"
taskset -c 0 "$work/bombs" autoplay --level expert --first safe --games 20000 --seed 1000000000 --jobs 1 | tail -n 1
"$work/bombs" autoplay --level expert --first safe --games 20000 --seed 1000000000 --jobs 2 | tail -n 1
