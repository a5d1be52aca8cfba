#!/bin/sh
# Makes the folders hand-in and hand-in-blasto, which hold the two exercises and nothing else. It writes only the files that
# are missing.
set -eu
cd "$(dirname "$0")/../.."

# put FOLDER FILE... copies files into a folder. The examples lie beside the code there, and not in docs/examples.
put() {
  folder=$1
  shift
  mkdir -p "$folder"
  for file in "$@"; do
    copy=$folder/${file##*/}
    if [ ! -e "$copy" ]; then
      original "$file" >"$copy"
    elif ! original "$file" | cmp -s - "$copy"; then
      echo "Kept your $copy, which differs from the project's. To get the project's, delete yours and run this again."
    fi
  done
}

original() { sed 's|"docs/examples"|"."|' "$1"; }

put hand-in-blasto cmd/blasto/blasto.go internal/blasto/blasto1.txt
# Without a go.mod of its own, this folder would need the project's version of Go.
[ -e hand-in-blasto/go.mod ] || printf 'module blasto\n\ngo 1.22\n' >hand-in-blasto/go.mod

# This go.mod names the last versions of the libraries that Go 1.22 can build.
put hand-in main.go prompt.go grid.go display.go grid_test.go scripts/hand-in/go.mod scripts/hand-in/go.sum \
  scripts/hand-in/README.md docs/examples/board.txt docs/examples/win.txt docs/examples/lose.txt
if [ ! -e hand-in/vendor/modules.txt ] && ! (cd hand-in && go mod vendor); then
  echo "The libraries were not copied into hand-in/vendor. That needs Go and, the first time, the network." >&2
  exit 1
fi
echo "The folder hand-in has Bombs, and hand-in-blasto has Blasto."
