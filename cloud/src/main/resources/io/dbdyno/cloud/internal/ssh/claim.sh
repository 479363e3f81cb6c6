#!/bin/sh
# Checks a user's host, and marks a folder on it as ours. Arguments: the folder, the java program, its oldest version.
# Exit status 10: no such Java. 11: the folder is somebody else's.
set -u
say() { printf 'dbdyno-%s=%s\n' "$1" "$2"; }
refuse() { say "$2" "$3"; exit "$1"; }
absolute() {
  case $1 in
    /*) printf %s "$1" ;;
    *) printf %s "$HOME/${1#\~/}" ;;
  esac
}

case $2 in
  */*) java=$(absolute "$2") ;;
  *) java=$(command -v -- "$2") || refuse 10 java 'it is not on the PATH of a command sent by SSH' ;;
esac
banner=$("$java" -version 2>&1 </dev/null) || refuse 10 java "$banner"
version=$(printf '%s\n' "$banner" | sed -n 's/.* version "\([0-9][^"]*\)".*/\1/p' | head -n 1)
[ "${version%%[!0-9]*}" -ge "$3" ] 2>/dev/null || refuse 10 java "its version is ${version:-unknown}"
say java "$java"

umask 077
directory=$(absolute "$1")
mkdir -p "$directory" && cd "$directory" || exit 1
say directory "$PWD"
[ -n "$(find . -prune -user "$(id -u)")" ] || refuse 11 foreign 'belongs to another account'
if [ ! -f .dbdyno ]; then
  content=$(ls -A) || exit 1
  case $content in
    '' | lost+found | .dbdyno) : >.dbdyno ;;
    *) refuse 11 foreign 'holds files that dbdyno did not put there' ;;
  esac
fi

# The third word is this host's end of the connection.
say address "$(printf '%s\n' "${SSH_CONNECTION:-}" | cut -d ' ' -f 3 | sed 's/^::ffff://')"
