#!/bin/sh
# Stands in for the pause command of Windows. On a pipe it does nothing.
if [ -t 1 ]; then printf 'Press any key to continue . . . '; fi
[ -t 0 ] || exit 0
[ -z "$BOMBS_CHECK_CALLS" ] || echo >>"$BOMBS_CHECK_CALLS/pause"
read -r line
