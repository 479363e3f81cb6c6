#!/bin/bash
date +%s >"$STATE/heartbeat.$$"
mv -f "$STATE/heartbeat.$$" "$STATE/heartbeat"
