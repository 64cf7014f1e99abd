import LaminaGraphics
import LaminaModel

/// Adds up the imports and data files of one scene. Each file has its own limits, but all stay in memory together.
struct ImportLimit {
    private static let maxBytes: Int = 4 * Limits.fileSize

    private var byteCount: Int = 0
    private var valueCount: Int = 0

    /// Counts a parsed file, and throws once the files so far are too large. `node` names the file.
    mutating func add(_ document: YAMLNode, of file: SourceFile, namedBy node: YAMLNode) throws(Diagnostic) {
        byteCount += file.bytes.count
        // A value takes at least a byte, and an alias takes no more memory for what it stands for.
        valueCount += min(document.nodeCount, file.bytes.count)
        guard byteCount <= Self.maxBytes else {
            throw node.error("the imports and data files are over the limit of \(Self.maxBytes >> 20) MB in all")
        }
        guard valueCount <= Limits.valuesInFile else {
            throw node.error("the imports and data files hold over \(Limits.valuesInFile.grouped) values in all")
        }
    }
}
