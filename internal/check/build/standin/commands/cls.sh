#!/bin/sh
# Stands in for the command that clears a Windows console. On a pipe it prints nothing.
if [ -t 1 ]; then printf '\033[H\033[2J'; fi
