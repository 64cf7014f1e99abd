import LaminaGraphics

/// A shape whose coverage is computed from the coverages of two boxes. Source-over blending treats coverages as
/// independent, so two edges in one pixel let through what neither should (a conflation artefact). `lining` and `seam`
/// are the coverages that make the blended result match the true area.
package struct BoxPair {
    /// The way in which the two coverages are combined.
    package enum Rule: UInt8 {
        /// A border: the first box minus the second, which lies inside it.
        case ring
        /// The first box, for content drawn under that ring. Its edge is reduced so that it leaves no fringe around the
        /// border.
        case lining
        /// The coverage to draw under two abutting boxes, so that the background does not show between them.
        case seam
    }

    package let first: BoxShape
    package let second: BoxShape
    package let rule: Rule
    /// The alphas of a seam's two boxes, from 0 to 255. For a lining, both are the ring's alpha.
    package let alphas: (UInt8, UInt8)
    /// A factor on a seam's coverage, where 255 stands for 1.
    package let gain: UInt8

    package init(_ first: BoxShape, _ second: BoxShape, rule: Rule, alphas: SIMD2<Double> = .one, gain: Double = 1) {
        func byte(_ fraction: Double) -> UInt8 { UInt8(truncatingIfNeeded: Int(fraction.clamped(0, 1) * 255 + 0.5)) }
        self.first = first
        self.second = second
        self.rule = rule
        self.alphas = (byte(alphas.x), byte(alphas.y))
        self.gain = byte(gain)
    }
}

/// The shape to which a group is clipped.
package enum Clip {
    case box(BoxShape)
    case lining(BoxPair)

    /// Returns the columns that the clip fully covers in every row of `area`.
    package func solidColumns(throughout area: PixelRect) -> ColumnSpan {
        switch self {
        case .box(let box): box.solidColumns(throughout: area)
        case .lining(let pair): pair.first.solidColumns(throughout: area)
        }
    }
}

extension ContentHash {
    package mutating func add(_ pair: BoxPair) {
        add(pair.first)
        add(pair.second)
        add(Int(pair.rule.rawValue) << 24 | Int(pair.alphas.0) << 16 | Int(pair.alphas.1) << 8 | Int(pair.gain))
    }

    package mutating func add(_ clip: Clip) {
        switch clip {
        case .box(let box): add(box)
        case .lining(let pair): add(pair)
        }
    }
}
