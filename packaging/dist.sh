#!/bin/sh
# Fills dist/ with an archive for each platform, the bundle and their checksums. Run it through make dist.
# Usage: dist.sh VERSION SYSTEM/CPU...
set -eu
cd "$(dirname "$0")/.."
version=$1
shift
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf dist
mkdir dist "$stage/bundled"
dist=$PWD/dist

for platform; do
  system=${platform%/*} cpu=${platform#*/}
  name=pacer_${version#v}_${system}_$cpu
  ending=$(GOOS=$system go env GOEXE)
  echo "Building $name"
  CGO_ENABLED=0 GOOS=$system GOARCH=$cpu go build -trimpath -ldflags='-s -w' -o "$stage/$name/pacer$ending" ./cmd/pacer
  cp -R LICENSE README.md docs "$stage/$name/"
  if [ "$system" = linux ]; then cp deploy/pacer.service "$stage/$name/"; fi
  if [ "$system" = windows ]; then
    (cd "$stage" && zip -qr "$dist/$name.zip" "$name")
  else
    tar -czf "dist/$name.tar.gz" -C "$stage" "$name"
  fi
  # Windows on ARM runs the amd64 binary, and Linux on ARM has no Claude Desktop.
  if [ "$cpu" = amd64 ] || [ "$system" = darwin ]; then
    mv "$stage/$name/pacer$ending" "$stage/bundled/pacer-$system-$cpu$ending"
  fi
done

if [ -n "$(ls "$stage/bundled")" ]; then
  packaging/bundle.sh "$dist/pacer_${version#v}.mcpb" "$version" "$stage/bundled"/*
fi
cd dist
if command -v sha256sum >/dev/null; then sha256sum pacer_*; else shasum -a 256 pacer_*; fi >checksums.txt
cat checksums.txt
