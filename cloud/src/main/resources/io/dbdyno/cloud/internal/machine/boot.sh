#!/bin/sh
# cloud-init's bootcmd: it runs on every boot, and on the first before any delivered file exists.
ROOT=${DBDYNO_ROOT:-}
STATE=$ROOT/var/lib/dbdyno
mkdir -p "$STATE"

# Files are replaced in one step, because the switch of an earlier boot may already be reading them.
put() {
  cat >"$1.new" && mv -f "$1.new" "$1"
}

echo @DEADLINE@ | put "$STATE/deadline"
[ -e "$STATE/heartbeat" ] || date +%s | put "$STATE/heartbeat"
put "$STATE/switch" <<'END_OF_SWITCH'
@SWITCH@
END_OF_SWITCH
bash "$STATE/switch" check

# Enabled, so that it also starts on a boot where cloud-init fails. It is not stopped by a shutdown, which may hang.
put "$ROOT/etc/systemd/system/dbdyno-switch.service" <<END_OF_UNIT
[Unit]
Description=Power off at dbdyno's deadline
DefaultDependencies=no
After=local-fs.target

[Service]
ExecStart=/bin/bash $STATE/switch watch
Restart=always
RestartSec=5
OOMScoreAdjust=-1000

[Install]
WantedBy=multi-user.target
END_OF_UNIT
systemctl daemon-reload
systemctl enable dbdyno-switch.service
systemctl --no-block start dbdyno-switch.service
