#!/bin/sh
"${java:?}" -version >&2 || exit
if intact "${dir:?}/bench.jar"; then echo 'dbdyno: the jar is there'; fi
