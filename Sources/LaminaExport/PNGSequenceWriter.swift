import LaminaGraphics
import LaminaSystem

/// One PNG for each frame, numbered from 0. They wait in one file without a name until the last is drawn,
/// so that not even a kill leaves any behind.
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
                Files.path(String(name[..<mark]), besideFile: path), Int(width) ?? 0,
                String(name[width.endIndex...].dropFirst())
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
    private let spool: OutputFile
    /// Where each frame lies in the spool. One in which nothing has changed shares the place of the one before.
    private var places: [Range<Int>] = []

    package init(to pattern: Pattern) throws(SystemFailure) {
        self.pattern = pattern
        spool = try OutputFile(path: pattern.path(0))
    }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        if let last = places.last, changes.isEmpty { return places.append(last) }
        let start = spool.byteCount
        try spool.write(encodePNG(bitmap))
        places.append(start..<spool.byteCount)
    }

    package func finish() throws(SystemFailure) {
        for (index, place) in places.enumerated() {
            try OutputFile.write(spool.bytes(in: place), to: pattern.path(index))
            byteCount += place.count
        }
    }
}
