import LaminaGraphics

/// Spells paths as SVG's path data, in relative commands.
struct SVGPathData {
    private let decimals: Int
    private var text: String = ""
    /// The pen as a player has it, so that rounding errors do not add up.
    private var pen: Point = .zero

    /// Returns the shortest data for a path that does not change.
    static func text(of path: Path, decimals: Int) -> String {
        var data = SVGPathData(decimals: decimals)
        for contour in path.contours {
            data.add("m", [contour.curves[0].start])
            let endsInLine =
                contour.isClosed && contour.curves.count > 1 && contour.curves[contour.curves.count - 1].isLine
            for curve in contour.curves.dropLast(endsInLine ? 1 : 0) {
                // The curves of most fonts are quadratic.
                let control = (curve.first * 3 - curve.start) / 2
                if curve.isLine {
                    data.add("l", [curve.end])
                } else if (control - (curve.second * 3 - curve.end) / 2).length < 1e-4 {
                    data.add("q", [control, curve.end])
                } else {
                    data.add("c", [curve.first, curve.second, curve.end])
                }
            }
            if contour.isClosed { data.close(at: contour.curves[0].start) }
        }
        return data.text
    }

    /// Returns the data for one keyframe of a fitted path. All keyframes have the same commands, so they interpolate.
    static func text(of numbers: [Double], topology: [Int], decimals: Int) -> String {
        var data = SVGPathData(decimals: decimals)
        var points = stride(from: 0, to: numbers.count, by: 2).map { Point(numbers[$0], numbers[$0 + 1]) }[...]
        for count in topology {
            let start = points.removeFirst()
            data.add("m", [start])
            for _ in 0..<abs(count) {
                data.add("c", Array(points.prefix(3)))
                points.removeFirst(3)
            }
            if count > 0 { data.close(at: start) }
        }
        return data.text
    }

    private func rounded(_ point: Point) -> Point {
        Point(point.x.rounded(decimals: decimals), point.y.rounded(decimals: decimals))
    }

    private mutating func add(_ command: String, _ points: [Point]) {
        text += command
        var needsSeparator = false
        for point in points {
            let offset = rounded(point) - pen
            for number in [offset.x, offset.y] {
                let digits = SMIL.number(number, decimals: decimals)
                if needsSeparator, digits.utf8.first != UInt8(ascii: "-") { text += " " }
                text += digits
                needsSeparator = true
            }
        }
        pen = rounded(points[points.count - 1])
    }

    private mutating func close(at start: Point) {
        text += "z"
        pen = rounded(start)
    }
}
