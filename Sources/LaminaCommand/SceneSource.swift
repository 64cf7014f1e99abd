import LaminaGraphics
import LaminaScene
import LaminaSystem

/// A scene's file, or with `-` what came on standard input. The files that that names are found from here.
struct SceneSource {
    let path: String
    let contents: [UInt8]?

    init(_ operand: String) throws(Diagnostic) {
        path = operand == "-" ? "<stdin>" : operand
        do { contents = operand == "-" ? try Files.read(descriptor: 0, limit: Limits.fileSize) : nil } catch {
            throw Diagnostic("the scene \(error.reason)", at: Location(file: SourceFile(path: path, contents: [])))
        }
    }
}
