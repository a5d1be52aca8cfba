#!/bin/sh
# Makes what a student hands in: the folders hand-in and hand-in-blasto, which have the programs, and hand-in.html, which
# has the coursework's parts (a) to (g), ready to print from a browser. Only the page needs pandoc.
set -eu
cd "$(dirname "$0")"
sh hand-in/folder.sh
if ! command -v pandoc >/dev/null; then
  echo "hand-in.html was not written. To get it, install pandoc from https://pandoc.org and run this again." >&2
  exit
fi
cd ../docs

# part LETTER TITLE DOC... starts a part, with each passage that stands between <!-- hand-in LETTER --> and <!-- end -->.
part() {
  letter=$1
  printf '\n\n# (%s) %s {#%s}\n\n' "$letter" "$2" "$letter"
  shift 2
  for doc in "$@"; do
    sed -n "/^<!-- hand-in $letter -->/,/^<!-- end -->/p" "$doc" | sed 's/^<!--.*-->$//; s/^### /## /'
  done
}

listing() { printf '\n## %s {.listing}\n\n```{.go .numberLines}\n%s\n```\n' "$1" "$(cat "../hand-in/$1")"; }

{
  part a 'Purpose and limitations' user-description.md limitations.md
  part b 'Screen layout' screen-layout.md
  part c 'Flowchart' flowchart.md
  part d 'Commented listing'
  for file in main.go prompt.go grid.go display.go; do listing $file; done
  part e 'Prompts and error messages' screen-layout.md
  part f 'Test data and results' test-plan.md
  listing grid_test.go
  part g 'Use of the language' architecture.md
} | pandoc --from gfm+attributes --self-contained --section-divs --toc --toc-depth 1 \
  --template ../scripts/hand-in/page.html --lua-filter ../scripts/hand-in/unlink.lua --metadata title=Bombs --output ../hand-in.html
echo "hand-in.html is the page to print. It lists the folder's code, but its other parts describe the game as it was set."
