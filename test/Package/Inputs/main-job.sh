#!/bin/sh
# Moves the installation in $1 out of the checkout, then builds, tests and runs
# its template project there.
set -eu
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
prefix="$away/moved préfix"
mv "$1" "$prefix"
cp -r "$prefix/share/tessera/template" "$away/project"
cd "$away/project"

cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build build
ctest --test-dir build --output-on-failure
env -i "$prefix/bin/tile-objdump" --stack build/scale.elf | grep 'Scale.* proven'
