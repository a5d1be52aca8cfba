#!/usr/bin/env bash
# Builds an archive for each system and processor, and their checksums, in dist/.
# It needs Go, git, tar, and sha256sum or shasum.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(git describe --tags --always --dirty)
rm -rf dist
for system in linux darwin windows; do
  for processor in amd64 arm64; do
    name=bombs-$version-$system-$processor
    mkdir -p "dist/$name"
    CGO_ENABLED=0 GOOS=$system GOARCH=$processor go build -buildvcs=true -trimpath -ldflags='-s -w' -o "dist/$name/" .
    cp -R README.md docs "dist/$name"
    # Windows 10 and later come with tar too.
    tar -C dist -czf "dist/$name.tar.gz" "$name"
    rm -r "dist/${name:?}"
  done
done

cd dist
if command -v sha256sum >/dev/null; then
  sha256sum -- *.tar.gz >SHA256SUMS
else
  shasum -a 256 -- *.tar.gz >SHA256SUMS
fi
cat SHA256SUMS
