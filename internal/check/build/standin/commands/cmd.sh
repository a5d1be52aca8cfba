#!/bin/sh
# Stands in for "cmd /c COMMAND", which is how a Java program clears a Windows console.
shift
exec sh -c "$*"
