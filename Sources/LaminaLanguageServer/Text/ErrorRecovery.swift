import LaminaLoader
import LaminaModel

/// Repairs half-typed text so that it parses as YAML. Everything that is kept stays on its line and in its column.
enum ErrorRecovery {
    /// The maximum number of broken lines that are repaired.
    private static let maxRepairs: Int = 4

    /// Parses a file, completing or blanking broken lines. The line `kept` may be completed, but is never blanked.
    static func syntaxTree(of file: SourceFile, keeping kept: Int? = nil) -> SyntaxTree {
        var syntaxTree = SyntaxTree(of: file)
        for _ in 0..<maxRepairs {
            guard let failure = syntaxTree.failure else { break }
            let lines = [failure.line, failure.line - 1, kept].compactMap(\.self).filter((1...file.lineCount).contains)
            let candidates =
                lines.compactMap { line in completed(syntaxTree.file.bytes(ofLine: line)).map { (line, $0) } }
                + lines.filter { $0 != kept }.map { ($0, []) }
            // Take the first repair that gets the parser past the error.
            let attempts = candidates.lazy.map { [syntaxTree] in
                SyntaxTree(of: syntaxTree.file.replacing(line: $0, with: $1))
            }
            var better: SyntaxTree?
            for attempt in attempts where attempt.failure?.line ?? .max > failure.line + 1 {
                better = attempt
                break
            }
            guard let better else { break }
            syntaxTree = better
        }
        return syntaxTree
    }

    /// Returns the line with its quotes and brackets closed, or with a colon after a lone word. Returns nil if it needs
    /// neither.
    static func completed(_ line: ArraySlice<UInt8>) -> [UInt8]? {
        var open: [UInt8] = []
        var last = UInt8(ascii: ":")
        var end = line.endIndex
        for index in line.indices {
            let byte = line[index]
            let isQuoted = open.last.map("\"'".utf8.contains) == true
            if byte == open.last, !isQuoted || last != UInt8(ascii: "\\") {
                open.removeLast()
            } else if !isQuoted, byte == UInt8(ascii: "#"), index == line.startIndex || line[index - 1] == 32 {
                end = index
                break
            } else if !isQuoted, ":,-[{".utf8.contains(last), "\"'[{".utf8.contains(byte) {
                // In ASCII, each closing bracket comes two after its opening one.
                open.append("[{".utf8.contains(byte) ? byte + 2 : byte)
            }
            if byte != 32 { last = byte }
        }
        let word = line[..<end].drop { $0 == 32 || $0 == UInt8(ascii: "-") }.reversed().drop { $0 == 32 }
        let isLone = !word.isEmpty && word.allSatisfy { $0.isIdentifierByte || $0 == UInt8(ascii: ".") }
        guard isLone || !open.isEmpty else { return nil }
        return line[..<end] + (isLone ? [UInt8(ascii: ":")] : open.reversed())
    }
}

extension SourceFile {
    func replacing(line number: Int, with text: [UInt8]) -> SourceFile {
        SourceFile(path: path, contents: bytes(with: text, inPlaceOf: bytes(ofLine: number).indices))
    }

    func bytes(with text: some Collection<UInt8>, inPlaceOf range: Range<Int>) -> [UInt8] {
        var changed = bytes
        changed.replaceSubrange(range, with: text)
        return changed
    }
}
