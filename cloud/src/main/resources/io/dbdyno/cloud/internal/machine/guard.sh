#!/bin/bash
# Goes before every script that runs as root. TOKEN is set by the line before it, on standard input.
set -euo pipefail
export LC_ALL=C
# Empty on a real machine, where sudo clears the environment.
ROOT=${DBDYNO_ROOT:-}
STATE=$ROOT/var/lib/dbdyno

fail() {
  echo "$*" >&2
  exit 1
}

# Waits for the script of a killed run, which goes on without it.
lock() {
  exec 9>"$STATE/lock"
  flock 9
}

# Into a file, so that a dropped connection cannot end a command halfway.
logged() {
  "$@" >>"$STATE/log" 2>&1 9>&- || {
    tail -n 4 "$STATE/log" >&2
    echo "failed: $*" >&2
    return 1
  }
}

# The repositories are not always ready just after the first boot.
packages() {
  logged dnf -y --setopt=install_weak_deps=False "$@" ||
    { sleep 20 && logged dnf -y --setopt=install_weak_deps=False --refresh "$@"; }
}

if [ -z "${TOKEN:-}" ] || [ ! -f "$STATE/token" ] || [ "$(<"$STATE/token")" != "$TOKEN" ]; then
  fail "this host lacks the run's token, so nothing was done on it"
fi
