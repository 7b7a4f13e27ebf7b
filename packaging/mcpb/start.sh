#!/bin/sh
# Starts the binary for this machine. A manifest can choose by system, but not by CPU.
set -eu
case $(uname -s) in Darwin) system=darwin ;; *) system=linux ;; esac
case $(uname -m) in arm64 | aarch64) cpu=arm64 ;; *) cpu=amd64 ;; esac
pacer=$(dirname "$0")/pacer-$system-$cpu
if [ ! -f "$pacer" ]; then
  echo "This bundle has no Pacer for $system on $cpu. Use the archive for it instead." >&2
  exit 1
fi
# Some hosts unpack without the file modes.
[ -x "$pacer" ] || chmod +x "$pacer"
exec "$pacer" "$@"
