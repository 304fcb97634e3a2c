# Builds Wits, with its bundled libraries, for the platforms that .ci/run cannot reach.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: MSVC, os: windows-2022, program: build/Release/wits.exe }
          - { name: macOS, os: macos-15, program: build/wits }
          - name: Android
            os: ubuntu-24.04
            options: >-
              --toolchain "$ANDROID_NDK_LATEST_HOME/build/cmake/android.toolchain.cmake"
              -DANDROID_ABI=arm64-v8a -DANDROID_PLATFORM=24 -DWITS_PROGRAM=OFF -DWITS_EXAMPLES=OFF
          - name: iOS
            os: macos-15
            options: >-
              -DCMAKE_SYSTEM_NAME=iOS -DCMAKE_OSX_ARCHITECTURES=arm64 -DCMAKE_OSX_DEPLOYMENT_TARGET=16.3
              -DWITS_PROGRAM=OFF -DWITS_EXAMPLES=OFF
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Configure
        run: cmake -S . -B build -DWITS_BUNDLE=ON -DCMAKE_BUILD_TYPE=Release ${{ matrix.options }}
      - name: Build
        run: cmake --build build --config Release --parallel 3
      - name: Run the examples' scene tests
        if: matrix.program
        run: ${{ matrix.program }} test examples
      - name: Install
        run: cmake --install build --config Release --prefix installed
      - uses: actions/upload-artifact@v4
        with:
          name: wits-${{ matrix.name }}
          path: installed
