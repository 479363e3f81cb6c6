#!/bin/sh
# Does what the official image's entry point does, in the folder $ROOT. The arguments are the server's.
set -e
if [ "$(id -u)" = 0 ]; then
  chown -R nobody "$ROOT"
  exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups sh "$0" "$@"
fi
cd /
mkdir -p "$PGDATA"
chmod 700 "$PGDATA"
if [ ! -s "$PGDATA/PG_VERSION" ]; then
  printf '%s\n' "${POSTGRES_PASSWORD:?error: no data and no password}" >"$ROOT/password"
  # shellcheck disable=SC2086 # The variable holds several arguments.
  "$BIN/initdb" --username="$POSTGRES_USER" --pwfile="$ROOT/password" $POSTGRES_INITDB_ARGS
  echo "host all all all $POSTGRES_HOST_AUTH_METHOD" >>"$PGDATA/pg_hba.conf"
fi
exec "$BIN/postgres" "$@" -c listen_addresses=127.0.0.1 -c unix_socket_directories= -p "$PORT"
