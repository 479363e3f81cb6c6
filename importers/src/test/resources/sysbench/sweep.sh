#!/bin/bash
# A night's run; don't edit
set -euo pipefail
SIZE=${SIZE:-500}
export HOST="127.0.0.1"
COMMON=(
  --mysql-host=$HOST --mysql-port=3311   # the test server's
  --mysql-password="$(cat /run/secret)"
  --tables=2 --table_size="$SIZE"
)
LOG=run-$(date +%F).log
cat > notes.txt <<EOF
sysbench oltp_insert run
EOF
sysbench oltp_read_write "${COMMON[@]}" --create_secondary=off prepare
for round in {1..3}; do
  for threads in 1 4; do
    echo "sysbench run with $threads"
    /usr/bin/sysbench /usr/share/sysbench/oltp_read_write.lua "${COMMON[@]}" \
      --threads=${threads} --time=30 --rand-type=uniform run 2>&1 | tee -a "$LOG" || exit 1
  done
done
sysbench oltp_read_write "${COMMON[@]}" cleanup
