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
# One file compresses better than many. The declarations keep the comments and names, which players need not download.
find "$package/javascript" -name '*.js' ! -name index.js ! -name small.js ! -name full.js -delete
npx rollup bindings/javascript/library.js --format es --silent --file "$package/javascript/library.js"
for script in "$package"/javascript/{,wasm/}*.js; do
    # Inlining a function where it is used would allocate a closure on each call.
    npx terser "$script" --module --compress reduce_funcs=false --mangle --keep-classnames --output "$script"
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
