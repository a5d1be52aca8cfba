#!/bin/sh
# Stands in for the Windows commands that only change how the console looks.
