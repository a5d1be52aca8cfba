#!/bin/sh
# Writes hand-in.html: the coursework's parts (a) to (g) as one page, ready to print from a browser. It needs pandoc.
set -eu
cd "$(dirname "$0")/../docs"

part() { printf '\n\n# %s\n\n' "$1"; }
listing() { printf '\n## %s\n\n```{.go .numberLines}\n%s\n```\n' "$1" "$(cat "../$1")"; }
{
  part '(a) Purpose and limitations'
  tail -q -n +2 user-description.md limitations.md
  part '(b) Screen layout'
  sed '1d; /^## Messages/,$d' screen-layout.md
  part '(c) Flowchart'
  sed 1d flowchart.md
  part '(d) Commented listing'
  for file in main.go prompt.go grid.go display.go; do listing $file; done
  part '(e) Prompts and error messages'
  sed '1,/^## Messages/d' screen-layout.md
  part '(f) Test data and results'
  sed 1d test-plan.md
  listing grid_test.go
  part '(g) Use of the language'
  sed '1,/^## Use of the language/d; /^## /,$d' architecture.md
} | pandoc --from gfm+attributes --self-contained --metadata title=Bombs --variable maxwidth=60em \
  --variable header-includes='<style>h1 { break-before: page } pre code { white-space: pre-wrap }</style>' --output ../hand-in.html
echo "Wrote hand-in.html"
