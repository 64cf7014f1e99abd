import LaminaGraphics
import LaminaKernels

/// Works out how much of each pixel a shape covers, a row at a time.
protocol Coverage {
    /// The columns that may be covered, and some among them that each row covers evenly.
    func stretches(in area: PixelRect) -> (touched: Columns, even: Columns)
    mutating func begin(row y: Int)
    /// In 255ths, for eight pixels from `x` on.
    func coverage(at x: Int) -> Words
    /// Goes down the eight columns from `x` on, and gives each coverage with the one or two rows that have it.
    mutating func goDown(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void)
}

extension Coverage {
    @inline(__always) mutating func goDown(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        for y in rows {
            begin(row: y)
            body(y..<y &+ 1, coverage(at: x))
        }
    }
}

struct WholeCoverage: Coverage {
    @inline(__always) func stretches(in area: PixelRect) -> (touched: Columns, even: Columns) { (.all, .all) }
    @inline(__always) func begin(row y: Int) {}
    @inline(__always) func coverage(at x: Int) -> Words { Words(repeating: 255) }
}

struct BoxCoverage: Coverage {
    let box: BoxShape
    let isRound: Bool
    private(set) var acrossStart: Float = 0
    private(set) var downStart: Float = 0

    @inline(__always) init(_ box: BoxShape) {
        self.box = box
        isRound = box.isPlain && box.reaches.0 > 0.5
    }

    @inline(__always) func stretches(in area: PixelRect) -> (touched: Columns, even: Columns) {
        // Finding them costs more than it saves on a narrow box.
        area.width <= 24
            ? (.all, .none) : (box.touchedColumns(in: area), area.width <= 40 ? .none : box.evenColumns(in: area))
    }

    @inline(__always) mutating func begin(row y: Int) {
        acrossStart = box.across.value(inRow: y)
        downStart = box.down.value(inRow: y)
    }

    @inline(__always) func coverage(at x: Int) -> Words { share(at: x).coverage }

    @inline(__always) mutating func goDown(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        if isRoundAndUpright {
            let right = squaredReach(at: x)
            for y in rows { body(y..<y &+ 1, share(right, inRow: y).coverage) }
        } else {
            for y in rows {
                begin(row: y)
                body(y..<y &+ 1, share(at: x).coverage)
            }
        }
    }

    /// Then a column and a row each add their own part to a pixel's distance from the edge.
    @inline(__always) var isRoundAndUpright: Bool { isRound && box.across.perRow == 0 && box.down.perColumn == 0 }

    @inline(__always) func squaredReach(at x: Int) -> Floats {
        let across = Floats(columnsFrom: x) * box.across.perColumn + box.across.start
        let right = (across.magnitude - (box.halfWidth - box.reaches.0)).atLeast(0)
        return right * right
    }

    @inline(__always) func share(_ squaredReach: Floats, inRow y: Int) -> Floats {
        let up = (Floats(repeating: box.down.value(inRow: y)).magnitude - (box.halfHeight - box.reaches.0)).atLeast(0)
        return ((box.reaches.0 + 0.5) - (squaredReach + up * up).root).saturated
    }

    /// The optimiser would leave this as a call in the largest loops.
    @_transparent func share(at x: Int) -> Floats {
        let columns = Floats(columnsFrom: x)
        let across = columns * box.across.perColumn + acrossStart
        let down = columns * box.down.perColumn + downStart
        if isRound {
            let radius = box.reaches.0
            let right = (across.magnitude - (box.halfWidth - radius)).atLeast(0)
            let up = (down.magnitude - (box.halfHeight - radius)).atLeast(0)
            return ((radius + 0.5) - (right * right + up * up).root).saturated
        }
        let insideAcross = box.halfWidth - across.magnitude
        let insideDown = box.halfHeight - down.magnitude
        // The caps make a box thinner than a pixel cover just its own area.
        let shareAcross = (insideAcross + 0.5).atLeast(0).atMost(min(2 * box.halfWidth, 1))
        let shareDown = (insideDown + 0.5).atLeast(0).atMost(min(2 * box.halfHeight, 1))
        let sides = shareAcross * shareDown
        return box.isPlain ? sides : cutCorners(of: sides, (across, down), inside: (insideAcross, insideDown))
    }

    /// Unequal, elliptical or continuous corners. The distance to the edge is the implicit function over its slope.
    @inline(__always)
    private func cutCorners(of sides: Floats, _ position: (Floats, Floats), inside: (Floats, Floats)) -> Floats {
        @inline(__always) func pick(_ values: (Float, Float, Float, Float)) -> Floats {
            Floats(corners: values, across: position.0, down: position.1)
        }
        let reach = pick(box.reaches)
        let reachAcross = reach.atLeast(0.5)
        let reachDown = (reach * box.aspect).atLeast(0.5)
        let depth = (reachAcross - inside.0).atMost(reachDown - inside.1).atLeast(0)
        if (cast(depth) as Pixels).isZero { return sides }
        let perAcross = 1 / reachAcross
        let perDown = 1 / reachDown
        let right = 1 - inside.0 * perAcross
        let up = 1 - inside.1 * perDown
        let square = right * right + up * up
        // How far a continuous corner bulges past the circle of its reach, fitted over sin² of twice the angle.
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

    @inline(__always) func stretches(in area: PixelRect) -> (touched: Columns, even: Columns) {
        let around = first.stretches(in: area)
        let other = second.stretches(in: area)
        return (
            rule == .seam ? around.touched.intersection(other.touched) : around.touched,
            other.touched.isEmpty ? around.even : around.even.intersection(other.even)
        )
    }

    @inline(__always) mutating func begin(row y: Int) {
        first.begin(row: y)
        second.begin(row: y)
    }

    @inline(__always) func coverage(at x: Int) -> Words { coverage(first.share(at: x), second.share(at: x)) }

    @inline(__always) mutating func goDown(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        guard first.isRoundAndUpright, second.isRoundAndUpright else {
            for y in rows {
                begin(row: y)
                body(y..<y &+ 1, coverage(at: x))
            }
            return
        }
        let reaches = (first.squaredReach(at: x), second.squaredReach(at: x))
        for y in rows {
            body(y..<y &+ 1, coverage(first.share(reaches.0, inRow: y), second.share(reaches.1, inRow: y)))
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

struct HollowCoverage: Coverage {
    var box: BoxCoverage
    var hole: TextureCoverage

    @inline(__always) func stretches(in area: PixelRect) -> (touched: Columns, even: Columns) {
        let around = box.stretches(in: area)
        return (around.touched, around.even.intersection(hole.stretches(in: area).even))
    }

    @inline(__always) mutating func begin(row y: Int) {
        box.begin(row: y)
        hole.begin(row: y)
    }

    @inline(__always) func coverage(at x: Int) -> Words {
        (box.share(at: x).coverage &* (255 &- hole.coverage(at: x))).dividedBy255
    }

    @inline(__always) mutating func goDown(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        var box = box
        hole.goDown(at: x, rows: rows) { rows, open in
            for y in rows {
                box.begin(row: y)
                body(y..<y &+ 1, (box.share(at: x).coverage &* (255 &- open)).dividedBy255)
            }
        }
    }
}
