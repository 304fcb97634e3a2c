#!/usr/bin/env bash
# Puts the npm tarball and the playground together in build/, from the presets web and web-small.
set -euo pipefail
cd "$(dirname "$0")/.."

package=build/npm
rm -rf "$package" build/wits-*.tgz
mkdir -p "$package"
cp -r bindings/{javascript,typescript,debugger} LICENSE build/web/licences "$package"
cp docs/web.md "$package/README.md"
mv "$package/javascript/package.json" "$package"
npx tsc --project "$package/javascript" --noEmit false --declaration --emitDeclarationOnly
npx tsc --project "$package/debugger" --noEmit false --declaration --emitDeclarationOnly
cp -r tools/viewer/page "$package/viewer"
mv "$package/debugger/connection.js" "$package/viewer"
cp build/web/wasm/full.{js,wasm} build/web-small/wasm/small.{js,wasm} "$package/javascript/wasm"
# The declarations keep the comments and names, so the code that players download does not need them.
for script in "$package"/javascript/{,generated/,wasm/}*.js; do
    npx terser "$script" --module --compress --mangle --keep-classnames --output "$script"
done
rm "$package"/javascript/{CMakeLists.txt,small_libc.cpp,tsconfig.json} "$package"/debugger/{connection.d.ts,node.d.ts,tsconfig.json}
npm pack --silent --pack-destination build "./$package" >/dev/null

site=build/playground
rm -rf "$site"
cp -r tools/playground/page "$site"
cp -r build/web/playground/* LICENSE build/web/licences "$site"
cp -r tools/viewer/page "$site/viewer"
mv "$site/connection.js" "$site/viewer"
rm "$site/wits.d.ts"
echo "Made $(echo build/wits-*.tgz) and $site."
