#!/bin/bash
# Arguments: the boot id to leave. Prints the present one. It can be sent again, and still reboots only once.
boot=$(<"$ROOT/proc/sys/kernel/random/boot_id")
if [ "$boot" = "$1" ]; then
  # It fails if the shutdown has already begun.
  systemctl --no-block reboot || true
fi
echo "$boot"
