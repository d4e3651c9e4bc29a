#!/usr/bin/env bash
# installed_test.sh BUILD program|examples|fetched: uses Sylva from outside the checkout, as a user would.
set -euo pipefail
build=$1
checkout=$(realpath -- "$(dirname -- "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
cd "$work"
export SYLVA_CACHE_DIR=$work/cache

expect() { [[ $1 == "$2" ]] || { printf 'Got:\n%s\nExpected:\n%s\n' "$1" "$2" >&2 && exit 1; }; }

cat >scene.json <<'END'
{"terrain": {"size": 32}, "horizon": {"trees": 0, "distance": 0}, "stands": [], "cover": [], "render": {"quality": "low"},
 "species": [{"name": "bush", "tree": "Bush 1"}], "trees": [{"species": "bush"}]}
END

completions() {
  COMP_WORDS=(sylva "$@")
  COMP_CWORD=$#
  _sylva
  echo "${COMPREPLY[*]}"
}

# The .deb's own files, with nothing of the checkout's.
program() {
  cpack --config "$build/CPackConfig.cmake" -B "$work/package"
  dpkg-deb --field package/sylva_*.deb Depends | grep libembree
  dpkg-deb --extract package/sylva_*.deb root
  PATH=$work/root/usr/bin:$PATH
  expect "$(sylva tree "Oak Small" --texture-size 32 -o oak.glb)" oak.glb
  sylva render scene.json --size 64x36 -o scene.png
  expect "$(file --brief scene.png | cut -d , -f 1,2)" "PNG image data, 64 x 36"
  expect "$(man --warnings -l root/usr/share/man/man1/sylva.1* 2>&1 >page.txt)" ""
  grep -- --max-triangles page.txt
  # shellcheck source=/dev/null
  source root/usr/share/bash-completion/completions/sylva
  expect "$(completions ex)" export
  expect "$(completions tree --max)" --max-triangles
  expect "$(completions tree 'Oak\ Me')" "Oak Medium"
  expect "$(completions render --quality u)" ultra
}

# Builds the examples with the options given, and runs those that grow a tree.
grow() {
  cp -r "$checkout/examples" .
  cmake -S examples -B made -G Ninja "$@"
  cmake --build made
  made/grow_tree | grep "triangles of bark"
  expect "$(made/grow_tree_c)" "$(made/grow_tree)"
  expect "$(ldd made/grow_tree | grep -ciE 'vulkan|png|stb|exr')" 0
}

examples() {
  cmake --install "$build" --prefix "$work/first" >/dev/null
  mv first moved
  grow -DCMAKE_PREFIX_PATH="$work/moved"
  made/render_scene scene.json scene.png
  expect "$(file --brief scene.png | cut -d , -f 1,2)" "PNG image data, 640 x 360"
}

# As on a machine with no Vulkan, and none of the image libraries that pkg-config finds.
fetched() {
  git init --quiet --initial-branch main source
  cp -r "$checkout"/{CMakeLists.txt,cmake,src,scenes} source
  git -C source add .
  git -C source -c user.name=Sylva -c user.email= commit --quiet --message Source
  grow -DSYLVA_GIT_URL="file://$work/source" -DCMAKE_DISABLE_FIND_PACKAGE_{Vulkan,PkgConfig,OpenEXR}=ON
}

"$2"
