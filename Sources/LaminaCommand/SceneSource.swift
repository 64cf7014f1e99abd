import LaminaGraphics
import LaminaModel
import LaminaSystem

/// A scene operand: a file, or standard input for `-`. Paths in a scene from standard input are relative to the working
/// directory.
struct SceneSource {
    /// Standard input can be read only once, and a matrix loads its scene many times.
    private static let standardInput: Result<[UInt8], FileFailure> = Result { () throws(FileFailure) in
        try Files.read(descriptor: 0, limit: Limits.fileSize)
    }

    let path: String
    let contents: [UInt8]?

    init(_ operand: String) throws(Diagnostic) {
        path = operand == "-" ? "<stdin>" : operand
        do { contents = operand == "-" ? try Self.standardInput.get() : nil } catch {
            throw Diagnostic("the scene \(error.reason)", at: Location(file: SourceFile(path: path, contents: [])))
        }
    }
}
