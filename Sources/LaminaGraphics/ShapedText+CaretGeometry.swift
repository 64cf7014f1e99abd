// Conversions between UTF-8 byte offsets and positions in the shaped text's coordinates.
extension ShapedText {
    /// Returns the lines that contain a range of bytes.
    private func lines(ofBytes range: Range<Int>) -> ArraySlice<Line> {
        let first = max(lines.partitionIndex { $0.start > range.lowerBound } - 1, 0)
        return lines[first..<max(lines.partitionIndex { $0.start >= range.upperBound }, min(first + 1, lines.count))]
    }

    /// Returns the selection rectangles for a range of bytes, one for each contiguous run on a line.
    package func boxes(ofBytes range: Range<Int>) -> [Rect] {
        var boxes: [Rect] = []
        for line in lines(ofBytes: range) {
            for cluster in line.clusters where cluster.bytes.overlaps(range) {
                let box = Rect(
                    from: Point(cluster.left, line.box.minimum.y), to: Point(cluster.right, line.box.maximum.y))
                let joins =
                    boxes.last.map { abs($0.maximum.x - box.minimum.x) < 1e-6 && $0.minimum.y == box.minimum.y } == true
                boxes.append(joins ? boxes.removeLast().union(box) : box)
            }
        }
        return boxes
    }

    /// Returns the zero-width rectangle of a caret before the given byte.
    package func caret(atByte byte: Int) -> Rect {
        guard let line = lines(ofBytes: byte..<byte + 1).first else { return Rect(size: .zero) }
        var x = line.box.minimum.x
        if let cluster = line.clusters.filter({ $0.bytes.lowerBound <= byte }).max(by: {
            $0.bytes.lowerBound < $1.bytes.lowerBound
        }) {
            // Inside a ligature, the position is interpolated by byte offset.
            let fraction = min(Double(byte - cluster.bytes.lowerBound) / Double(max(cluster.bytes.count, 1)), 1)
            x = cluster.left + (cluster.right - cluster.left) * (cluster.isRightToLeft ? 1 - fraction : fraction)
        }
        return Rect(from: Point(x, line.box.minimum.y), to: Point(x, line.box.maximum.y))
    }

    /// Returns the byte offset of the caret position that is nearest to a point.
    package func byte(nearest point: Point) -> Int {
        guard let line = lines.first(where: { point.y < $0.box.maximum.y }) ?? lines.last else { return 0 }
        guard let cluster = line.clusters.first(where: { point.x < $0.right }) ?? line.clusters.last else {
            return line.start
        }
        let isBefore = (point.x < (cluster.left + cluster.right) / 2) != cluster.isRightToLeft
        return isBefore ? cluster.bytes.lowerBound : cluster.bytes.upperBound
    }

    /// Returns text with only the glyphs whose clusters begin in the range. The glyphs keep their positions.
    package func part(ofBytes range: Range<Int>) -> ShapedText {
        let boxes = runs.contains { !$0.rules.isEmpty } ? boxes(ofBytes: range) : []
        let parts = runs.compactMap { run -> GlyphRun? in
            let glyphs = zip(run.glyphs, run.clusters).filter { range.contains($0.1) }.map { $0.0 }
            let rules = run.rules.flatMap { rule in boxes.map(rule.intersection).filter { !$0.isEmpty } }
            return glyphs.isEmpty && rules.isEmpty
                ? nil : GlyphRun(span: run.span, fontSize: run.fontSize, glyphs: glyphs, rules: rules)
        }
        return ShapedText(runs: parts, size: size, isRightToLeft: isRightToLeft)
    }
}
