import Foundation
import TestSupport
import Testing

/// Each test installs from a checkout that is then removed, and runs the program with no Swift on the path.
@Suite(.disabled(if: isSanitized)) struct InstallTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.tool("mkdir", "-p", "checkout/.build/release", "checkout/.build/wasm")
        try folder.tool(
            ["cp", "-a"]
                + ["tools", "Sources", "LICENSE", "Package.swift"].map { projectRoot.appending(path: $0).path } + [
                    "checkout"
                ])
        try folder.tool("cp", laminaPath, "checkout/.build/release")
        let player = projectRoot.appending(path: ".build/wasm").path
        try folder.tool("bash", "-c", #"cp "$0"/{*.sum,player.wasm.gz} checkout/.build/wasm"#, player)
        try folder.tool("touch", "checkout/.build/release/lamina.built")
    }

    private func tryOut(prefix: String, zshFolder: String) throws {
        try folder.write(
            #"""
            zmodload zsh/zpty
            zpty shell zsh -fi
            zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; lamina() { echo \$3 > completed; exit }"
            zpty -w shell $'lamina new --template nav\t'
            while zpty -r shell line; do :; done
            cat completed
            """#, to: "complete.zsh")
        let result = try folder.run(
            [
                "env", "-i", "PATH=\(folder[prefix])/bin:/usr/bin:/bin", "HOME=\(folder.url.path)",
                "share=\(folder[prefix])/share", "bash", "-ec",
                """
                rm -r checkout
                ldd "$(command -v lamina)" | grep -ci -e swift -e dispatch || true
                lamina new -q hello --template navigation
                lamina export -q hello.yaml -o hello.gif --fps 5
                identify -format '%m %W\\n' 'hello.gif[0]'
                lamina export -q hello.yaml -o hello.html
                grep -c 'id="bundle"' hello.html
                man --warnings -M "$share/man" lamina | grep -c 'lamina export SCENE'
                source "$share/bash-completion/completions/lamina"
                COMP_WORDS=(lamina handoff --to ui) COMP_CWORD=3 && _lamina && echo "${COMPREPLY[@]}"
                fish -c "source '$share/fish/vendor_completions.d/lamina.fish'; complete -C 'lamina export --seam'" | cut -f 1
                zsh -f complete.zsh "$share/zsh/\(zshFolder)"
                """,
            ], within: 60)
        #expect(result.output == "0\nGIF 390\n1\n1\nuikit\n--seamless\nnavigation\n", "\(result.errors)")
        #expect(result.errors.isEmpty, "\(result.errors)")
    }

    @Test func installsUnderAPrefix() throws {
        try folder.tool("checkout/tools/install", folder["my prefix"])
        try tryOut(prefix: "my prefix", zshFolder: "site-functions")
    }

    @Test func installsAsAPackage() throws {
        let package = String(try folder.tool("checkout/tools/package", "out").output.dropLast())
        let needs = try folder.tool("dpkg-deb", "--field", package, "Depends").output
        for name in [
            "libsdl2-2.0-0", "libyaml-0-2", "libpng16-16", "libjpeg62-turbo", "libwebp7", "libpango-1.0-0",
            "librsvg2-2",
            "fonts-inter",
        ] {
            #expect(needs.contains(name))
        }
        #expect(try folder.tool("apt-get", "install", "--simulate", package).output.contains("Inst lamina"))
        try folder.tool("dpkg-deb", "--extract", package, "root")
        try tryOut(prefix: "root/usr", zshFolder: "vendor-completions")
    }
}
