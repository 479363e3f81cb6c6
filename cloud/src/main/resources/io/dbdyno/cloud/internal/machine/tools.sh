#!/bin/bash
# Prints the path of Java.
lock
if [ ! -e "$STATE/tools" ]; then
  packages install java-17-openjdk-headless tzdata-java dmidecode util-linux
  # It would refresh the repositories' metadata in the middle of a trial.
  logged systemctl disable --now dnf-makecache.timer || true
  touch "$STATE/tools"
fi
rpm -ql java-17-openjdk-headless | grep '/bin/java$' | tail -n 1
