import LaminaGraphics
import LaminaKernels

/// Computes how much of each pixel a shape covers, eight columns at a time.
protocol Coverage {
    /// Returns the columns that may be covered, and a span within them over which each row has constant coverage.
    func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan)
    /// Returns true only if every one of the rows has the same coverage as the first.
    func hasEqualRows(_ rows: Range<Int>) -> Bool
    /// Scans down the eight columns that start at `x`, and calls `body` with each coverage, from 0 to 255, and the one
    /// or two rows that have it. Only a drop shadow leaves out rows that it does not cover.
    func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void)
}

/// Covers every pixel fully.
struct WholeCoverage: Coverage {
    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) { (.all, .all) }
    @inline(__always) func hasEqualRows(_ rows: Range<Int>) -> Bool { true }

    @inline(__always) func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        for y in rows { body(y..<y &+ 1, Words(repeating: 255)) }
    }
}

/// Computes a rounded box's coverage from the signed distance to its edge.
struct BoxCoverage: Coverage {
    let box: BoxShape
    let isRound: Bool

    @inline(__always) init(_ box: BoxShape) {
        self.box = box
        isRound = box.hasEqualCircularCorners && box.cornerExtents.0 > 0.5
    }

    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) {
        // On a narrow box, finding the spans costs more than it saves.
        area.width <= 24
            ? (.all, .none) : (box.touchedColumns(in: area), area.width <= 40 ? .none : box.uniformColumns(in: area))
    }

    @inline(__always) func hasEqualRows(_ rows: Range<Int>) -> Bool { box.hasEqualRows(rows) }

    @inline(__always) func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        let columns = Floats(columnsFrom: x)
        if isRoundAndAxisAligned {
            let right = squaredDistanceX(at: x)
            forEach(of: rows) { y, row in body(y..<y &+ 1, fraction(right, inRow: row).coverage) }
        } else if isRound {
            forEach(of: rows) { y, row in body(y..<y &+ 1, roundFraction(at: position(columns, row)).coverage) }
        } else {
            forEach(of: rows) { y, row in body(y..<y &+ 1, generalFraction(at: position(columns, row)).coverage) }
        }
    }

    /// True if the squared distance to a corner's centre separates into a term for the column and a term for the row.
    @inline(__always) var isRoundAndAxisAligned: Bool { isRound && box.across.perRow == 0 && box.down.perColumn == 0 }

    @inline(__always) func squaredDistanceX(at x: Int) -> Floats {
        let across = Floats(columnsFrom: x) * box.across.perColumn + box.across.start
        let right = (across.magnitude - (box.halfWidth - box.cornerExtents.0)).atLeast(0)
        return right * right
    }

    @inline(__always) func fraction(_ squaredDistanceX: Floats, inRow row: Floats) -> Floats {
        let down = row * box.down.perRow + box.down.start
        let up = (down.magnitude - (box.halfHeight - box.cornerExtents.0)).atLeast(0)
        return ((box.cornerExtents.0 + 0.5) - (squaredDistanceX + up * up).root).saturated
    }

    /// Returns the coverage of eight pixels, from 0 to 1. Without `@_transparent`, the optimiser leaves this as a call
    /// in the largest loops.
    @_transparent func fraction(at columns: Floats, inRow row: Floats) -> Floats {
        isRound ? roundFraction(at: position(columns, row)) : generalFraction(at: position(columns, row))
    }

    /// Returns the pixels' coordinates along the box's own axes.
    @inline(__always) func position(_ columns: Floats, _ row: Floats) -> (across: Floats, down: Floats) {
        (box.across.values(at: columns, inRow: row), box.down.values(at: columns, inRow: row))
    }

    @inline(__always) func roundFraction(at position: (across: Floats, down: Floats)) -> Floats {
        let radius = box.cornerExtents.0
        let right = (position.across.magnitude - (box.halfWidth - radius)).atLeast(0)
        let up = (position.down.magnitude - (box.halfHeight - radius)).atLeast(0)
        return ((radius + 0.5) - (right * right + up * up).root).saturated
    }

    @_transparent func generalFraction(at position: (across: Floats, down: Floats)) -> Floats {
        let (across, down) = position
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
    func cutCorners(of sides: Floats, _ position: (Floats, Floats), inside: (Floats, Floats)) -> Floats {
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
    private let first: BoxCoverage
    private let second: BoxCoverage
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

    @inline(__always) func hasEqualRows(_ rows: Range<Int>) -> Bool {
        first.hasEqualRows(rows) && second.hasEqualRows(rows)
    }

    @inline(__always) func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        guard first.isRoundAndAxisAligned, second.isRoundAndAxisAligned else {
            let columns = Floats(columnsFrom: x)
            return forEach(of: rows) { y, row in
                let fractions = (first.fraction(at: columns, inRow: row), second.fraction(at: columns, inRow: row))
                body(y..<y &+ 1, coverage(fractions.0, fractions.1))
            }
        }
        let distances = (first.squaredDistanceX(at: x), second.squaredDistanceX(at: x))
        forEach(of: rows) { y, row in
            let fractions = (first.fraction(distances.0, inRow: row), second.fraction(distances.1, inRow: row))
            body(y..<y &+ 1, coverage(fractions.0, fractions.1))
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
    let box: BoxCoverage
    let hole: TextureCoverage

    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) {
        let around = box.spans(in: area)
        return (around.touched, around.uniform.intersection(hole.spans(in: area).uniform))
    }

    @inline(__always) func hasEqualRows(_ rows: Range<Int>) -> Bool {
        box.hasEqualRows(rows) && hole.hasEqualRows(rows)
    }

    @inline(__always) func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        let columns = Floats(columnsFrom: x)
        hole.scanColumn(at: x, rows: rows, skipsEmptyRows: false) { rows, holeCoverage in
            forEach(of: rows) { y, row in
                let boxCoverage = box.fraction(at: columns, inRow: row).coverage
                body(y..<y &+ 1, (boxCoverage &* (255 &- holeCoverage)).dividedBy255)
            }
        }
    }
}
