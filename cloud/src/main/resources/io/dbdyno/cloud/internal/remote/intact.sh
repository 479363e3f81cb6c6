#!/bin/sh
# Whether a file has the SHA-256 in $sha. Here and in the scripts that follow it, each line is a whole command.
intact() { [ -f "$1" ] && { sha256sum <"$1" 2>/dev/null || shasum -a 256 <"$1"; } | grep -q "^${sha:?} "; }
