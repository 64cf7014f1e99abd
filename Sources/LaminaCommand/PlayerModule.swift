import Glibc
import LaminaGraphics
import LaminaSystem

/// Finds the WebAssembly module that an exported page runs.
enum PlayerModule {
    /// Returns the compressed module that is installed with the program, or else builds it in the program's checkout.
    static func bytes() throws(SystemFailure) -> [UInt8] {
        let program = Files.resolved("/proc/self/exe") ?? ""
        let installed = Files.path("../share/lamina/player.wasm.gz", besideFile: program)
        let path = if Files.exists(installed) { installed } else { try build(otherwiseAt: installed) }
        do { return try Files.read(path, limit: 64 << 20) } catch { throw SystemFailure("'\(path)' \(error.reason)") }
    }

    private static func build(otherwiseAt installed: String) throws(SystemFailure) -> String {
        let checkout = Files.path("../..", besideFile: #filePath)
        let tool = checkout + "/tools/build-player"
        let missing = "the player for web pages is not at '\(installed)'\n  Install Lamina again."
        guard try Subprocess([tool], descriptors: [(STDOUT_FILENO, STDERR_FILENO)], ifMissing: missing).wait() else {
            throw SystemFailure("the player for web pages could not be built")
        }
        return checkout + "/.build/wasm/player.wasm.gz"
    }
}
