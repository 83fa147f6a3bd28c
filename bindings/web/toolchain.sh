# Sourced by `build` and `check`: gets the npm packages, and a Rust that can build for WebAssembly.

wasm=wasm32-unknown-unknown

if [ ! -d "$(rustc --print target-libdir --target $wasm)" ] && ! rustup target add $wasm; then
    # Where rustup cannot fetch the target, conda-forge has it, with a compiler to match.
    toolchain=${WASM_TOOLCHAIN:-$PWD/../../target/wasm-toolchain}
    if [ ! -d "$toolchain/lib/rustlib/$wasm" ]; then
        micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
            rust=1.96 rust-std-$wasm
    fi
    export PATH=$toolchain/bin:$PATH
fi

if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    npm ci --ignore-scripts --no-audit --no-fund
fi
