import Glibc
import LaminaGraphics

/// One PNG for each frame, numbered from 0. They wait in a hidden folder until the last is written.
package final class PNGSequenceWriter: FrameWriter {
    /// A file name with `%d`, or `%04d` for four digits, in it.
    package struct Pattern: Sendable {
        private let parts: (before: String, digits: Int, after: String)

        package init?(_ path: String) {
            let name = Files.name(of: path)
            guard let mark = name.lastIndex(of: "%") else { return nil }
            let width = name[mark...].dropFirst().prefix { $0.isASCII && $0.isNumber }
            guard name[width.endIndex...].first == "d", width.count <= 2 else { return nil }
            parts = (
                Files.folder(of: path) + name[..<mark], Int(width) ?? 0, String(name[width.endIndex...].dropFirst())
            )
        }

        /// Numbers a plain name.
        package init(numbering path: String) {
            let suffix = Files.pathExtension(of: path) == "png" ? 4 : 0
            parts = (path.dropLast(suffix) + "-", 4, suffix > 0 ? String(path.suffix(4)) : ".png")
        }

        package func path(_ index: Int) -> String {
            parts.before + String(repeating: "0", count: max(parts.digits - String(index).count, 0)) + String(index)
                + parts.after
        }
    }

    package private(set) var byteCount: Int = 0
    private let pattern: Pattern
    private let drafts: String
    private var count: Int = 0
    private var last: [UInt8] = []

    package init(to pattern: Pattern) throws(ExportFailure) {
        self.pattern = pattern
        drafts = Files.folder(of: pattern.path(0)) + ".lamina-\(getpid()).frames/"
        guard mkdir(drafts, 0o777) == 0 else {
            throw ExportFailure("cannot write '\(pattern.path(0))': \(Files.lastError)")
        }
    }

    deinit {
        for index in 0..<count { unlink(drafts + String(index)) }
        rmdir(drafts)
    }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(ExportFailure) {
        if !changes.isEmpty { last = try encodePNG(bitmap) }
        let file = try OutputFile(path: drafts + String(count))
        try file.write(last)
        try file.commit()
        (count, byteCount) = (count + 1, byteCount + last.count)
    }

    package func finish() throws(ExportFailure) {
        for index in 0..<count where rename(drafts + String(index), pattern.path(index)) != 0 {
            throw ExportFailure("cannot write '\(pattern.path(index))': \(Files.lastError)")
        }
    }
}
