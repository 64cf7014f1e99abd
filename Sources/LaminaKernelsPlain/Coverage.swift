import LaminaGraphics
import LaminaKernels

/// Computes how much of each pixel a shape covers, one row at a time.
protocol Coverage {
    /// Returns the columns that may be covered, and a span within them over which each row has constant coverage.
    func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan)
    mutating func begin(row y: Int)
    /// Returns the coverage of the eight pixels that start at `x` in the current row, from 0 to 255.
    func coverage(at x: Int) -> Words
    /// Scans down the eight columns that start at `x`, and calls `body` with each coverage and the one or two rows that
    /// have it.
    mutating func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void)
}

extension Coverage {
    @inline(__always) mutating func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        for y in rows {
            begin(row: y)
            body(y..<y &+ 1, coverage(at: x))
        }
    }
}

/// Covers every pixel fully.
struct WholeCoverage: Coverage {
    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) { (.all, .all) }
    @inline(__always) func begin(row y: Int) {}
    @inline(__always) func coverage(at x: Int) -> Words { Words(repeating: 255) }
}

/// Computes a rounded box's coverage from the signed distance to its edge.
struct BoxCoverage: Coverage {
    let box: BoxShape
    let isRound: Bool
    private(set) var acrossStart: Float = 0
    private(set) var downStart: Float = 0

    @inline(__always) init(_ box: BoxShape) {
        self.box = box
        isRound = box.hasEqualCircularCorners && box.cornerExtents.0 > 0.5
    }

    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) {
        // On a narrow box, finding the spans costs more than it saves.
        area.width <= 24
            ? (.all, .none) : (box.touchedColumns(in: area), area.width <= 40 ? .none : box.uniformColumns(in: area))
    }

    @inline(__always) mutating func begin(row y: Int) {
        acrossStart = box.across.value(inRow: y)
        downStart = box.down.value(inRow: y)
    }

    @inline(__always) func coverage(at x: Int) -> Words { fraction(at: x).coverage }

    @inline(__always) mutating func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        if isRoundAndAxisAligned {
            let right = squaredDistanceX(at: x)
            for y in rows { body(y..<y &+ 1, fraction(right, inRow: y).coverage) }
        } else {
            for y in rows {
                begin(row: y)
                body(y..<y &+ 1, fraction(at: x).coverage)
            }
        }
    }

    /// True if the squared distance to a corner's centre separates into a term for the column and a term for the row.
    @inline(__always) var isRoundAndAxisAligned: Bool { isRound && box.across.perRow == 0 && box.down.perColumn == 0 }

    @inline(__always) func squaredDistanceX(at x: Int) -> Floats {
        let across = Floats(columnsFrom: x) * box.across.perColumn + box.across.start
        let right = (across.magnitude - (box.halfWidth - box.cornerExtents.0)).atLeast(0)
        return right * right
    }

    @inline(__always) func fraction(_ squaredDistanceX: Floats, inRow y: Int) -> Floats {
        let up = (Floats(repeating: box.down.value(inRow: y)).magnitude - (box.halfHeight - box.cornerExtents.0))
            .atLeast(0)
        return ((box.cornerExtents.0 + 0.5) - (squaredDistanceX + up * up).root).saturated
    }

    /// Returns the coverage of eight pixels, from 0 to 1. Without `@_transparent`, the optimiser leaves this as a call
    /// in the largest loops.
    @_transparent func fraction(at x: Int) -> Floats {
        let columns = Floats(columnsFrom: x)
        let across = columns * box.across.perColumn + acrossStart
        let down = columns * box.down.perColumn + downStart
        if isRound {
            let radius = box.cornerExtents.0
            let right = (across.magnitude - (box.halfWidth - radius)).atLeast(0)
            let up = (down.magnitude - (box.halfHeight - radius)).atLeast(0)
            return ((radius + 0.5) - (right * right + up * up).root).saturated
        }
        let insideAcross = box.halfWidth - across.magnitude
        let insideDown = box.halfHeight - down.magnitude
        // The upper limits make a box thinner than a pixel cover only its own area.
        let coverageX = (insideAcross + 0.5).atLeast(0).atMost(min(2 * box.halfWidth, 1))
        let coverageY = (insideDown + 0.5).atLeast(0).atMost(min(2 * box.halfHeight, 1))
        let sides = coverageX * coverageY
        return box.hasEqualCircularCorners
            ? sides : cutCorners(of: sides, (across, down), inside: (insideAcross, insideDown))
    }

    /// Applies unequal, elliptical or continuous corners. The signed distance is approximated by the implicit function
    /// divided by the length of its gradient.
    @inline(__always)
    private func cutCorners(of sides: Floats, _ position: (Floats, Floats), inside: (Floats, Floats)) -> Floats {
        @inline(__always) func pick(_ values: (Float, Float, Float, Float)) -> Floats {
            Floats(corners: values, across: position.0, down: position.1)
        }
        let extent = pick(box.cornerExtents)
        let extentX = extent.atLeast(0.5)
        let extentY = (extent * box.aspect).atLeast(0.5)
        let depth = (extentX - inside.0).atMost(extentY - inside.1).atLeast(0)
        if (cast(depth) as Pixels).isZero { return sides }
        let perAcross = 1 / extentX
        let perDown = 1 / extentY
        let right = 1 - inside.0 * perAcross
        let up = 1 - inside.1 * perDown
        let square = right * right + up * up
        // This polynomial in sin² of twice the angle fits how far a continuous corner bulges past the circle whose
        // radius is its extent.
        let sine = 2 * right * up / square
        let angle = sine * sine
        let higher: Floats = 0.079763 - 0.046885 * angle
        let bulge: Floats = angle * (0.112 + angle * higher)
        let smoothness = box.smoothness
        let amount = pick((Float(smoothness[0]), Float(smoothness[1]), Float(smoothness[2]), Float(smoothness[3])))
        let edge: Floats = 1 + bulge * amount * (1 / 255 as Float)
        let slopeAcross = right * perAcross
        let slopeDown = up * perDown
        let slope = (slopeAcross * slopeAcross + slopeDown * slopeDown).root
        let length = square.root
        let corner = (0.5 - (length - edge) * length / slope).atLeast(0)
        return sides.replacing(with: sides.atMost(corner), where: depth .> 0)
    }
}

/// Computes the coverage of a `BoxPair`.
struct PairCoverage: Coverage {
    private var first: BoxCoverage
    private var second: BoxCoverage
    private let rule: BoxPair.Rule
    private let alphas: SIMD2<Float>
    private let gain: Float

    @inline(__always) init(_ pair: BoxPair) {
        first = BoxCoverage(pair.first)
        second = BoxCoverage(pair.second)
        rule = pair.rule
        alphas = SIMD2(Float(pair.alphas.0) / 255, Float(pair.alphas.1) / 255)
        gain = Float(pair.gain) / 255
    }

    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) {
        let around = first.spans(in: area)
        let other = second.spans(in: area)
        return (
            rule == .seam ? around.touched.intersection(other.touched) : around.touched,
            other.touched.isEmpty ? around.uniform : around.uniform.intersection(other.uniform)
        )
    }

    @inline(__always) mutating func begin(row y: Int) {
        first.begin(row: y)
        second.begin(row: y)
    }

    @inline(__always) func coverage(at x: Int) -> Words { coverage(first.fraction(at: x), second.fraction(at: x)) }

    @inline(__always) mutating func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        guard first.isRoundAndAxisAligned, second.isRoundAndAxisAligned else {
            for y in rows {
                begin(row: y)
                body(y..<y &+ 1, coverage(at: x))
            }
            return
        }
        let squaredDistances = (first.squaredDistanceX(at: x), second.squaredDistanceX(at: x))
        for y in rows {
            body(
                y..<y &+ 1,
                coverage(first.fraction(squaredDistances.0, inRow: y), second.fraction(squaredDistances.1, inRow: y)))
        }
    }

    @inline(__always) private func coverage(_ one: Floats, _ other: Floats) -> Words {
        let ring = (one - other).atLeast(0)
        switch rule {
        case .ring:
            return ring.coverage
        case .lining:
            let hidden = ring * alphas.x
            return (1 - (1 - one) / (1 - hidden).atLeast(1e-6)).saturated.coverage
        case .seam:
            let through: Floats = (1 - one * alphas.x) * (1 - other * alphas.y)
            return ((one * other / through.atLeast(1e-6)).atMost(1) * gain).coverage
        }
    }
}

/// Computes the coverage of an inner shadow: a box minus a blurred hole.
struct InnerShadowCoverage: Coverage {
    var box: BoxCoverage
    var hole: TextureCoverage

    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) {
        let around = box.spans(in: area)
        return (around.touched, around.uniform.intersection(hole.spans(in: area).uniform))
    }

    @inline(__always) mutating func begin(row y: Int) {
        box.begin(row: y)
        hole.begin(row: y)
    }

    @inline(__always) func coverage(at x: Int) -> Words {
        (box.fraction(at: x).coverage &* (255 &- hole.coverage(at: x))).dividedBy255
    }

    @inline(__always) mutating func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        var box = box
        hole.scanColumn(at: x, rows: rows) { rows, holeCoverage in
            for y in rows {
                box.begin(row: y)
                body(y..<y &+ 1, (box.fraction(at: x).coverage &* (255 &- holeCoverage)).dividedBy255)
            }
        }
    }
}
