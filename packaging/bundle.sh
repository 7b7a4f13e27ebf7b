#!/bin/sh
# Packs the bundle for Claude Desktop with the official mcpb tool, which validates the manifest first.
# Usage: bundle.sh OUT.mcpb VERSION BINARY...    Each binary is named pacer-SYSTEM-CPU.
set -eu
root=$(dirname "$0")/..
out=$1 version=${2#v}
shift 2
case $version in [0-9]*) ;; *) version=0.0.0-$version ;; esac

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/server"
cp "$root/packaging/mcpb/start.sh" "$@" "$stage/server/"
cp "$root/LICENSE" "$stage/"
sed "s/\"version\": \"0.0.0\"/\"version\": \"$version\"/" "$root/packaging/mcpb/manifest.json" >"$stage/manifest.json"
"$root/interop/node_modules/.bin/mcpb" pack "$stage" "$out"
