import LaminaGraphics
import LaminaSystem

/// Writes one PNG per frame, numbered from 0. The files are moved into place together after the last frame.
package final class PNGSequenceWriter: FrameWriter {
    /// A file name that contains a placeholder for the frame number: `%d`, or `%04d` for four digits.
    package struct Pattern: Sendable {
        private let parts: (before: String, digits: Int, after: String)

        package init?(_ path: String) {
            let name = Files.name(of: path)
            guard let mark = name.lastIndex(of: "%") else { return nil }
            let width = name[mark...].dropFirst().prefix { $0.isASCII && $0.isNumber }
            guard name[width.endIndex...].first == "d", width.count <= 2 else { return nil }
            parts = (
                Files.path(String(name[..<mark]), besideFile: path), Int(width) ?? 0,
                String(name[width.endIndex...].dropFirst())
            )
        }

        /// Makes a pattern from a name without a placeholder, by appending a four-digit number.
        package init(numbering path: String) {
            let suffix = Files.pathExtension(of: path) == "png" ? 4 : 0
            parts = (path.dropLast(suffix) + "-", 4, suffix > 0 ? String(path.suffix(4)) : ".png")
        }

        package func path(_ index: Int) -> String {
            parts.before + String(repeating: "0", count: max(parts.digits - String(index).count, 0)) + String(index)
                + parts.after
        }
    }

    private let pattern: Pattern
    private let files: OutputSet

    package init(to pattern: Pattern) throws(SystemFailure) {
        self.pattern = pattern
        files = try OutputSet(first: pattern.path(0))
    }

    package var byteCount: Int { files.byteCount }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard index == 0 || !changes.isEmpty else { return files.addAgain(as: pattern.path(index)) }
        try files.add(encodePNG(bitmap), as: pattern.path(index))
    }

    package func finish() throws(SystemFailure) { try files.commit() }
}
