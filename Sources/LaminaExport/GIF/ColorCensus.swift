import LaminaGraphics

/// Counts the colours of the pixels that changed, and fits a palette to them.
final class ColorCensus {
    private struct Entry {
        var color: UInt32 = 0
        var count: UInt32 = 0
        /// How many small blocks it fills whole.
        var blocks: UInt32 = 0
    }

    private static let tableSize: Int = 1 << 16
    private static let mostSamples: Int = 24_000
    private static let mostFlat: Int = 160

    private var table: [Entry] = Array(repeating: Entry(), count: ColorCensus.tableSize)
    private var used: [Int] = []

    func palette(for frame: Bitmap, previous: Bitmap, in area: PixelRect) -> Palette {
        defer {
            for slot in used { table[slot] = Entry() }
            used.removeAll(keepingCapacity: true)
        }
        countFlatBlocks(of: frame, previous: previous, in: area)
        countPixels(of: frame, previous: previous, in: area)
        var entries = used.map { table[$0] }
        let others = entries.partition { $0.blocks == 0 }
        entries[..<others].sort { ($0.blocks, $0.color) > ($1.blocks, $1.color) }
        if entries.count <= Palette.capacity { return Palette(colors: entries.map(\.color), exactCount: entries.count) }
        let flat = entries.prefix(min(others, Self.mostFlat))
        var clusters = ColorClusters(
            entries.dropFirst(flat.count).map { (Tone(pixel: $0.color), Float(max($0.count, 1))) })
        return Palette(
            colors: flat.map(\.color) + clusters.split(into: Palette.capacity - flat.count), exactCount: flat.count)
    }

    /// Nil once the table is too full to take another colour.
    private func slot(of color: UInt32) -> Int? {
        var slot = Int((color &* 0x9E37_79B1) >> 16)
        while table[slot].color != color {
            if table[slot].color == 0 {
                guard used.count < Self.tableSize * 3 / 4 else { return nil }
                table[slot].color = color
                used.append(slot)
            } else {
                slot = (slot &+ 1) & (Self.tableSize - 1)
            }
        }
        return slot
    }

    /// A colour is flat if it fills a block of 4 × 3 pixels. The changed pixels may be only a sliver of such an area.
    private func countFlatBlocks(of frame: Bitmap, previous: Bitmap, in area: PixelRect) {
        let around = area.grown(by: 4).intersection(frame.bounds)
        for y in stride(from: around.top, to: around.bottom - 2, by: 3) {
            let (top, middle, bottom) = (frame.row(y), frame.row(y + 1), frame.row(y + 2))
            for x in stride(from: around.left, to: around.right - 3, by: 4) {
                let color = top[x]
                guard color != 0, top[x + 3] == color, bottom[x] == color, bottom[x + 3] == color,
                    middle[x + 1] == color, middle[x + 2] == color,
                    let slot = slot(of: color)
                else { continue }
                table[slot].blocks += 1
            }
        }
    }

    /// Every changed pixel if they are few, else an even sample.
    private func countPixels(of frame: Bitmap, previous: Bitmap, in area: PixelRect) {
        var changed = 0
        for y in area.top..<area.bottom {
            let (new, old) = (frame.row(y), previous.row(y))
            for x in area.left..<area.right { changed &+= new[x] != old[x] && (x == 0 || new[x] != new[x - 1]) ? 1 : 0 }
        }
        let step = changed / Self.mostSamples + 1
        var countdown = 1
        for y in area.top..<area.bottom {
            let (new, old) = (frame.row(y), previous.row(y))
            var x = area.left
            while x < area.right {
                let (color, start) = (new[x], x)
                x += 1
                guard color != old[start] else { continue }
                while x < area.right, new[x] == color, old[x] != color { x += 1 }
                countdown -= 1
                guard countdown == 0 else { continue }
                countdown = step
                if color != 0, let slot = slot(of: color) { table[slot].count += UInt32(x - start) }
            }
        }
    }
}

/// Cuts a cloud of colours into clusters, always the one with the most error, across its widest axis.
struct ColorClusters {
    private struct Cluster {
        let range: Range<Int>
        let mean: Tone
        /// The squared error along each axis.
        let spread: Tone
    }

    private var points: [(tone: Tone, weight: Float)]

    init(_ points: [(tone: Tone, weight: Float)]) { self.points = points }

    private func cluster(_ range: Range<Int>) -> Cluster {
        let origin = points[range.lowerBound].tone
        var (weight, sum, squares) = (Float(0), Tone.zero, Tone.zero)
        for point in points[range] {
            let offset = point.tone - origin
            weight += point.weight
            sum += offset * point.weight
            squares += offset * offset * point.weight
        }
        return Cluster(range: range, mean: origin + sum / weight, spread: squares - sum * sum / weight)
    }

    mutating func split(into count: Int) -> [UInt32] {
        guard !points.isEmpty else { return [] }
        var clusters = [cluster(points.indices)]
        var errors = [clusters[0].spread.sum()]
        while clusters.count < count, let index = errors.indices.max(by: { errors[$0] < errors[$1] }),
            errors[index] > 0.5
        {
            let worst = clusters[index]
            let axis =
                worst.spread.x >= max(worst.spread.y, worst.spread.z) ? 0 : worst.spread.y >= worst.spread.z ? 1 : 2
            let middle = points[worst.range].partition { $0.tone[axis] > worst.mean[axis] }
            errors[index] = 0
            guard middle > worst.range.lowerBound, middle < worst.range.upperBound else { continue }
            clusters[index] = cluster(worst.range.lowerBound..<middle)
            clusters.append(cluster(middle..<worst.range.upperBound))
            errors[index] = clusters[index].spread.sum()
            errors.append(clusters[clusters.count - 1].spread.sum())
        }
        return clusters.map(\.mean.pixel)
    }
}
