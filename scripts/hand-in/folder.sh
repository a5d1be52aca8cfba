#!/bin/sh
# Makes the folder hand-in, which holds the assignment's game and nothing else. It writes only the files that are missing.
set -eu
cd "$(dirname "$0")/../.."
mkdir -p hand-in

needed() { awk -v module="$1" '$1 == module { print $1, $2 }' go.mod; }

original() {
  case $1 in
  go.mod)
    sed '/^require/,$d' go.mod
    printf 'require (\n\t%s\n\t%s\n)\n\n' "$(needed github.com/chzyer/readline)" "$(needed golang.org/x/term)"
    printf 'require %s // indirect\n' "$(needed golang.org/x/sys)"
    ;;
  go.sum) grep -E '^(github.com/chzyer/|golang.org/x/(sys|term) )' go.sum ;;
  *) cat "$1" ;;
  esac
}

for file in go.mod go.sum main.go prompt.go grid.go display.go grid_test.go; do
  if [ ! -e "hand-in/$file" ]; then
    original "$file" >"hand-in/$file"
  elif ! original "$file" | cmp -s - "hand-in/$file"; then
    echo "Kept your hand-in/$file, which differs from the project's. To get the project's, delete yours and run this again."
  fi
done
echo "The folder hand-in has the program."
