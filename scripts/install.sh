# shellcheck shell=bash
# Installs what ./dev needs. On a system without apt, install the packages that are listed at the top of that file.

sudo=()
((EUID == 0)) || sudo=(sudo)

# Runs a package manager. They take turns, because CI runs two ./dev commands at once.
exclusively() {
    flock --close "${BASH_SOURCE[0]}" "$@"
}

install() {
    command -v dpkg-query >/dev/null || return 0
    local missing=() package
    for package in "$@"; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}"
    exclusively "${sudo[@]}" apt-get update -qq
    exclusively "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# unpack_sources SUITE [FOLDER=PACKAGE...]: unpacks source packages of the distribution, with their security patches.
# An empty SUITE is the machine's own. apt gets a list of sources of its own, so the machine's settings do not change.
unpack_sources() {
    local work apt each mirror suite
    install dpkg-dev
    exclusively "${sudo[@]}" apt-get update -qq
    work=$(mktemp -d)
    mkdir -p "$work/lists/partial"
    read -r mirror suite < <(exclusively apt-cache madison lua5.4 | awk '$NF == "Packages" { sub("/.*", "", $6); print $5, $6; exit }')
    echo "deb-src $mirror ${1:-$suite} main" >"$work/sources.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$work/lists"
        -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    for each in "${@:2}"; do
        echo "Installing: the source of ${each##*=}, in ${each%=*}"
        (cd "$work" && "${apt[@]}" source "${each##*=}" >/dev/null)
        mv "$work/${each##*=}"-*/ "${each%=*}"
    done
    rm -rf "$work"
}

# install_source PACKAGE SUITE
install_source() {
    local folder=/usr/local/src/$1 work
    [[ ! -d $folder ]] || return 0
    work=$(mktemp -d)
    unpack_sources "$2" "$work/source=$1"
    "${sudo[@]}" cp -rT "$work/source" "$folder"
    rm -rf "$work"
}

# Wits compiles its own copies of Lua and ENet. This puts the distribution's sources where CMake looks for them.
install_compiled_sources() {
    command -v dpkg-query >/dev/null || return 0
    local enet_suite=
    ! grep -qsx ID=debian /etc/os-release || enet_suite=trixie # It has the release that cmake/bundled.cmake pins.
    install_source lua5.4 ""
    install_source enet "$enet_suite"
}

# On Debian, unpacks the source packages that hold the releases which cmake/bundled.cmake pins, and sets `bundle_options`
# to the CMake options that use them. On other systems CMake fetches the releases from their makers.
install_bundled_sources() {
    local folder=$PWD/build/sources each
    bundle_options=()
    grep -qsx ID=debian /etc/os-release || return 0
    if [[ ! -f $folder/sqlite/sqlite3.c || ! -d $folder/mbedtls ]]; then
        install tcl make
        rm -rf "$folder"
        mkdir -p "$folder"
        unpack_sources bookworm "$folder/cli11=cli11"
        unpack_sources trixie "$folder"/{fmt=fmtlib,json=nlohmann-json3,xxhash=xxhash,utfcpp=utfcpp,fast_float=fast-float} \
            "$folder"/{recast=recastnavigation,tinyobjloader=tinyobjloader,tinygltf=tinygltf,pugixml=pugixml,stb=libstb} \
            "$folder"/{zlib=zlib,zstd=libzstd,lua=lua5.4,sqlite=sqlite3,enet=enet,mbedtls=mbedtls} \
            "$folder"/{meshoptimizer=meshoptimizer,httplib=cpp-httplib,googletest=googletest}
        # SQLite is released as one file, which Debian generates.
        make -s -C "$folder/sqlite" -f Makefile.linux-gcc TOP=. BCC=cc sqlite3.c >/dev/null
    fi
    for each in "$folder"/*; do
        each=${each##*/}
        bundle_options+=("-DFETCHCONTENT_SOURCE_DIR_WITS_${each^^}=$folder/$each")
    done
}

install_node_modules() {
    command -v npm >/dev/null || install nodejs npm
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error
}

# from_conda_forge NAME PACKAGE: installs a package that Debian lacks in build/NAME, if micromamba is there to do it.
from_conda_forge() {
    [[ -d build/$1/conda-meta ]] || ! command -v micromamba >/dev/null ||
        exclusively micromamba create --quiet --yes --prefix "$PWD/build/$1" --channel conda-forge "${@:2}"
}

install_dotnet() {
    command -v dotnet >/dev/null || from_conda_forge dotnet dotnet-sdk=9
}

# with_emscripten COMMAND...: runs a command with Emscripten on the PATH.
with_emscripten() {
    if command -v emcmake >/dev/null; then
        "$@"
    elif command -v micromamba >/dev/null; then
        from_conda_forge emscripten emscripten=4.0.9
        from_conda_forge binaryen binaryen=121 # The one that conda-forge installs with it is too old for its linker.
        EM_BINARYEN_ROOT=$PWD/build/binaryen micromamba run --prefix "$PWD/build/emscripten" "$@"
    else
        echo "This needs Emscripten 4 on the PATH, or micromamba to install it." >&2
        return 1
    fi
}
