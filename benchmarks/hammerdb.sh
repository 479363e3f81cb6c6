# shellcheck shell=bash
# Runs an installed HammerDB against the scratch server, over TCP. Source it after lib.sh.
# shellcheck disable=SC2154 # lib.sh sets $scratch and $server_port

# require_hammerdb PATH
require_hammerdb() {
  [[ -f $1 && -x $1 ]] || fail "'$1' is not a program." "Give the path of HammerDB's hammerdbcli first."
  hammerdbcli=$(realpath "$1")
  # HammerDB ends when its standard input does, so it is given one that never ends.
  mkfifo "$scratch/silence"
}

# hammerdb_exec WAREHOUSES: becomes HammerDB, which runs the commands on standard input. For a subshell.
hammerdb_exec() {
  cat - >"$scratch/commands.tcl"
  cat - "$scratch/commands.tcl" >"$scratch/hammerdb.tcl" <<TCL
dbset db maria
dbset bm TPC-C
diset connection maria_host 127.0.0.1
diset connection maria_port $server_port
diset connection maria_socket null
diset tpcc maria_user bench
diset tpcc maria_pass $BENCH_DB_PASSWORD
diset tpcc maria_dbase bench
diset tpcc maria_count_ware $1
TCL
  cd "$(dirname "$hammerdbcli")" || exit
  TMP=$(mktemp -d "$scratch/hammerdb.XXXXXX") exec "$hammerdbcli" auto "$scratch/hammerdb.tcl" <>"$scratch/silence"
}

# hammerdb WAREHOUSES PROOF: runs the commands on standard input. Its status says nothing, so its output must hold PROOF.
hammerdb() {
  (hammerdb_exec "$1") >"$scratch/hammerdb.log" 2>&1 || true
  if ! grep -q "$2" "$scratch/hammerdb.log" || grep -q 'FINISHED FAILED' "$scratch/hammerdb.log"; then
    tail -n 20 "$scratch/hammerdb.log" | sed "s/$BENCH_DB_PASSWORD/.../g" >&2
    fail "HammerDB failed, or did not say '$2'." "Its last words are above."
  fi
}

# hammerdb_load WAREHOUSES
hammerdb_load() {
  hammerdb "$1" 'SCHEMA COMPLETE' <<TCL
diset tpcc maria_num_vu $(($1 < 2 ? 1 : 2))
buildschema
TCL
}

# hammerdb_run USERS MINUTES: the commands for a timed run, with the warehouses dealt out to the users.
hammerdb_run() {
  cat <<TCL
diset tpcc maria_driver timed
diset tpcc maria_rampup 0
diset tpcc maria_duration $2
diset tpcc maria_allwarehouse true
diset tpcc maria_timeprofile false
loadscript
vuset vu $1
vucreate
vurun
vudestroy
TCL
}
