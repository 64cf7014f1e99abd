# shellcheck shell=bash
# How Swift is compiled for a browser: as Embedded Swift, for 32-bit WebAssembly. Sourced by the other tools.

# The modules that also run in a browser, each after those that it imports.
# shellcheck disable=SC2034
wasm_modules=(LaminaGraphics LaminaModel LaminaRuntime LaminaInput LaminaKernels LaminaKernelsPlain LaminaCompositor
    LaminaLottie LaminaArchive LaminaPlayer)
wasm_features=(-msimd128 -mbulk-memory -mnontrapping-fptoint)

# Compiles one folder of Sources, with the modules in the folder $output. Further arguments go to the compiler.
compile_for_wasm() {
    local root=$1 output=$2 module=$3 sources feature options=()
    mapfile -t sources < <(find "$root/Sources/$module" -name '*.swift' | sort)
    for feature in "${wasm_features[@]}"; do options+=(-Xcc "$feature"); done
    swiftc -target wasm32-unknown-none-wasm -enable-experimental-feature Embedded -wmo -parse-as-library \
        -swift-version 6 -package-name lamina -enforce-exclusivity=unchecked -warnings-as-errors "${options[@]}" \
        -I "$output" -I "$root/Sources/CMath" -I "$root/Sources/CVectors" -I "$root/Sources/LaminaWebAssembly/Host" \
        -module-name "$module" "${@:4}" "${sources[@]}"
}

# Writes one module's serialised code, which the last module is compiled with.
emit_wasm_module() {
    compile_for_wasm "$1" "$2" "$3" "${@:4}" -emit-module -no-emit-module-separately-wmo -o "$2/$3.swiftmodule"
}
