// Where the bytes of a text have come to lie.
extension ShapedText {
    /// Those of the line, or of the lines, that some bytes lie in.
    private func lines(ofBytes range: Range<Int>) -> ArraySlice<Line> {
        let first = max(lines.partitionIndex { $0.start > range.lowerBound } - 1, 0)
        return lines[first..<max(lines.partitionIndex { $0.start >= range.upperBound }, min(first + 1, lines.count))]
    }

    /// One for each stretch on a line.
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

    /// A box with no width, before that byte.
    package func caret(atByte byte: Int) -> Rect {
        guard let line = lines(ofBytes: byte..<byte + 1).first else { return Rect(size: .zero) }
        var x = line.box.minimum.x
        if let cluster = line.clusters.filter({ $0.bytes.lowerBound <= byte }).max(by: {
            $0.bytes.lowerBound < $1.bytes.lowerBound
        }) {
            // Inside a ligature it goes by the share of the bytes.
            let share = min(Double(byte - cluster.bytes.lowerBound) / Double(max(cluster.bytes.count, 1)), 1)
            x = cluster.left + (cluster.right - cluster.left) * (cluster.isRightToLeft ? 1 - share : share)
        }
        return Rect(from: Point(x, line.box.minimum.y), to: Point(x, line.box.maximum.y))
    }

    package func byte(nearest point: Point) -> Int {
        guard let line = lines.first(where: { point.y < $0.box.maximum.y }) ?? lines.last else { return 0 }
        guard let cluster = line.clusters.first(where: { point.x < $0.right }) ?? line.clusters.last else {
            return line.start
        }
        let isBefore = (point.x < (cluster.left + cluster.right) / 2) != cluster.isRightToLeft
        return isBefore ? cluster.bytes.lowerBound : cluster.bytes.upperBound
    }

    /// Only the glyphs whose clusters begin in a range, each where it is in the whole.
    package func part(ofBytes range: Range<Int>) -> ShapedText {
        let boxes = runs.contains { !$0.rules.isEmpty } ? boxes(ofBytes: range) : []
        let parts = runs.compactMap { run -> GlyphRun? in
            let glyphs = zip(run.glyphs, run.clusters).filter { range.contains($0.1) }.map(\.0)
            let rules = run.rules.flatMap { rule in boxes.map(rule.intersection).filter { !$0.isEmpty } }
            return glyphs.isEmpty && rules.isEmpty
                ? nil : GlyphRun(span: run.span, fontSize: run.fontSize, glyphs: glyphs, rules: rules)
        }
        return ShapedText(runs: parts, size: size, isRightToLeft: isRightToLeft)
    }
}
