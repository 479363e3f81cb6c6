#!/bin/bash
# Arguments: the package's name, what to ask dnf for, the module stream or "none", and the URLs of MariaDB's own
# repository, if it is used. Prints the installed package.
lock
name=$1
wanted=$2
stream=$3
shift 3
if [ ! -e "$STATE/mariadb" ]; then
  if [ "$stream" = none ]; then
    cat >"$ROOT/etc/yum.repos.d/dbdyno-mariadb.repo" <<END_OF_REPO
[dbdyno-mariadb]
name=MariaDB
baseurl=$*
gpgkey=https://rpm.mariadb.org/RPM-GPG-KEY-MariaDB
gpgcheck=1
module_hotfixes=1
END_OF_REPO
    packages module disable mariadb
  else
    packages module reset mariadb
    packages module enable "mariadb:$stream"
  fi
  packages install "$wanted"
  # Trials start servers of their own.
  logged systemctl disable --now mariadb.service
  logged systemctl mask mariadb.service
  touch "$STATE/mariadb"
fi
rpm -q --queryformat '%{NAME}-%{VERSION}-%{RELEASE}.%{ARCH}\n' "$name"
