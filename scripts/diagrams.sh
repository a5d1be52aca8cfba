#!/bin/sh
# Draws each diagram in docs/diagrams from its source. It needs Graphviz.
# A picture ends with the checksum of its source, so that a test can tell when it is stale.
set -eu
cd "$(dirname "$0")/../docs/diagrams"
for source in *.dot; do
  picture=${source%.dot}.svg
  dot -Tsvg "$source" >"$picture"
  echo "<!-- source: $(shasum -a 256 "$source") -->" >>"$picture"
done
