import LaminaGraphics

/// Copies of the latest few frames, which the encoder can read while the renderer draws over its own bitmap.
struct FrameHistory {
    struct Entry {
        let bitmap: Bitmap
        /// These areas cover every pixel that differs from the frame before.
        var changes: [PixelRect] = []
        /// The start time in hundredths of a second, or nil if this is a blank entry from before the first frame.
        var start: Int?
    }

    /// The entries, with the newest first.
    private var entries: [Entry]

    init(width: Int, height: Int, length: Int) {
        entries = (0..<length).map { _ in Entry(bitmap: Bitmap(width: width, height: height)) }
    }

    subscript(age age: Int) -> Entry { entries[age] }

    /// Overwrites the oldest entry, copying only the parts of each row that have changed since.
    mutating func append(_ bitmap: Bitmap, changes: [PixelRect], start: Int) {
        let changes = entries[0].start == nil ? [bitmap.bounds] : changes
        let copy = entries.removeLast().bitmap
        entries.insert(Entry(bitmap: copy, changes: changes, start: start), at: 0)
        var staleRows = [PixelRect](repeating: .zero, count: bitmap.height)
        for area in entries.flatMap(\.changes).map(bitmap.bounds.intersection) where !area.isEmpty {
            for y in area.top..<area.bottom {
                staleRows[y] = staleRows[y].union(PixelRect(left: area.left, top: y, right: area.right, bottom: y + 1))
            }
        }
        for row in staleRows { copy.copy(row, from: bitmap) }
    }
}
