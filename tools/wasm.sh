# shellcheck shell=bash
# How Swift is compiled for a browser: as Embedded Swift, for 32-bit WebAssembly. Sourced by the other tools.

# Compiles one folder of Sources into the folder $output. Further arguments go to the compiler.
compile_for_wasm() {
    local root=$1 output=$2 module=$3 sources
    mapfile -t sources < <(find "$root/Sources/$module" -name '*.swift' | sort)
    swiftc -target wasm32-unknown-none-wasm -enable-experimental-feature Embedded -wmo -parse-as-library \
        -swift-version 6 -package-name lamina -enforce-exclusivity=unchecked -warnings-as-errors \
        -Xcc -msimd128 -Xcc -mbulk-memory -Xcc -mnontrapping-fptoint \
        -I "$output" -I "$root/Sources/CMath" -module-name "$module" "${@:4}" "${sources[@]}"
}
