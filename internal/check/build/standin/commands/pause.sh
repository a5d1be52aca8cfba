#!/bin/sh
# Stands in for the pause command of Windows. On a pipe it does nothing.
if [ -t 1 ]; then printf 'Press any key to continue . . . '; fi
if [ -t 0 ]; then read -r line; fi
