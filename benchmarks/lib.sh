# shellcheck shell=bash
# What the benchmark commands share: a scratch MariaDB on loopback, the jar, and arithmetic on times.
# Sourcing this makes the folder $scratch. The folder and the server are removed when the command ends.

set -euo pipefail
export LC_ALL=C
PATH=$PATH:/usr/sbin:/usr/local/sbin

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jar=${BENCH_JAR:-$root/cli/target/bench.jar}
scratch=$(mktemp -d "${TMPDIR:-/tmp}/dbdyno-benchmark.XXXXXX")
server_pid=
server_port=
# The ids of clients that run in the background.
clients=()
account=$(id -un)
BENCH_DB_PASSWORD=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
export BENCH_DB_PASSWORD

trap 'clients_stop; server_stop; rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

fail() {
  printf 'error: %s\n       %s\n' "$1" "$2" >&2
  exit 1
}

# require_count NAME VALUE
require_count() {
  [[ $2 =~ ^[1-9][0-9]*$ ]] || fail "$1 is '$2'." "Give a whole number from 1 up."
}

require_tools() {
  local tool
  for tool in java mariadb mariadbd mariadb-install-db; do
    command -v "$tool" >/dev/null || fail "$tool is not on PATH." "Install a JDK and MariaDB's server and client."
  done
  require_jar
}

require_jar() {
  [[ -f $jar ]] || fail "$jar is missing." "Build it with: mvn -DskipTests package"
}

# Starts a new, empty server, where the account "bench" owns the database "bench".
server_start() {
  server_stop
  rm -rf "$scratch/data"
  mariadb-install-db --no-defaults --datadir="$scratch/data" --skip-test-db \
    --auth-root-authentication-method=socket --auth-root-socket-user="$account" >"$scratch/server.log" 2>&1 ||
    fail "mariadb-install-db failed: $(tail -n 5 "$scratch/server.log")" "Check MariaDB's installation."
  # A port that is taken stops the server, so try others.
  for _ in 1 2 3; do
    server_port=$((20000 + RANDOM % 10000))
    mariadbd --no-defaults --user="$account" --datadir="$scratch/data" --tmpdir="$scratch" \
      --socket="$scratch/socket" --bind-address=127.0.0.1 --port="$server_port" --skip-name-resolve --skip-ssl \
      --secure-file-priv="$scratch" --innodb-buffer-pool-size=1G --innodb-log-file-size=1G \
      >"$scratch/server.log" 2>&1 &
    server_pid=$!
    while kill -0 "$server_pid" 2>/dev/null; do
      if admin_sql <<<'SELECT 1' >/dev/null 2>&1; then
        create_account
        return
      fi
      sleep 0.1
    done
    server_pid=
  done
  fail "The server did not start: $(tail -n 5 "$scratch/server.log")" "Check the free memory and disk."
}

create_account() {
  admin_sql <<SQL
CREATE DATABASE bench;
CREATE USER bench@'127.0.0.1' IDENTIFIED BY '$BENCH_DB_PASSWORD';
GRANT ALL ON bench.* TO bench@'127.0.0.1';
SQL
  printf '[client]\nprotocol=tcp\nhost=127.0.0.1\nport=%s\nuser=bench\npassword=%s\nskip-ssl\n' \
    "$server_port" "$BENCH_DB_PASSWORD" >"$scratch/client.cnf"
}

# The data is never used again, so there is no need to wait for a clean shutdown.
server_stop() {
  if [[ -n $server_pid ]]; then
    kill -KILL "$server_pid" 2>/dev/null || true
    wait "$server_pid" 2>/dev/null || true
    server_pid=
  fi
}

clients_stop() {
  if ((${#clients[@]})); then
    { kill -KILL "${clients[@]}" || true; wait "${clients[@]}"; } 2>/dev/null || true
    clients=()
  fi
}

# These two run the SQL on standard input: with all rights over the socket, or as "bench" over TCP.
admin_sql() {
  mariadb --no-defaults --protocol=socket --socket="$scratch/socket" --user="$account" --batch --skip-column-names
}

bench_sql() {
  mariadb --defaults-file="$scratch/client.cnf" --local-infile --batch --skip-column-names bench
}

# bench COMMAND [ARGUMENT...]: the jar, on the scratch server. Its output is shown only if it fails.
# BENCH_HEAP, such as 256m, limits its heap, and BENCH_DATABASE names another database.
bench() {
  java ${BENCH_HEAP:+"-Xmx$BENCH_HEAP"} -jar "$jar" "$@" \
    --url "jdbc:mariadb://127.0.0.1:$server_port/${BENCH_DATABASE:-bench}" --db-user bench >"$scratch/bench.log" 2>&1 || {
    cat "$scratch/bench.log" >&2
    return 1
  }
}

# timed COMMAND...: sets $seconds. What earlier steps wrote is flushed first, so that this one does not pay for it.
timed() {
  sync --file-system "$scratch"
  local start=$EPOCHREALTIME
  "$@"
  # shellcheck disable=SC2034 # read by the caller
  seconds=$(awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { printf "%.2f", end - start }')
}

# figure RESULT_FOLDER NAME: a number from the first trial's record.
figure() {
  grep -o "\"$2\":[0-9][0-9.E-]*" "$1/trials/variant-1-trial-1.json" | sed -n '1s/.*://p'
}

quotient() {
  awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}

median() {
  printf '%s\n' "$@" | sort -g |
    awk '{ v[NR] = $1 } END { printf "%.2f", (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}
