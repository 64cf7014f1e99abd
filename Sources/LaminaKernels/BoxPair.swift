import LaminaGraphics

/// A shape that follows from how much of each pixel two boxes cover.
///
/// Blending takes two coverages for independent, so edges that share a pixel let through what neither should.
/// `lining` and `seam` are the coverages that make the blended result the true area.
package struct BoxPair {
    package enum Rule: UInt8 {
        /// The first box less the second, which lies inside it: a border.
        case ring
        /// The first box, for what lies under that ring.
        case lining
        /// What has to lie under two boxes that meet, so that nothing shows between them.
        case seam
    }

    package let first: BoxShape
    package let second: BoxShape
    package let rule: Rule
    /// In 255ths: the alphas of the two boxes of a seam. A lining has its ring's in both.
    package let alphas: (UInt8, UInt8)
    /// In 255ths: what a seam's coverage is multiplied by.
    package let gain: UInt8

    package init(_ first: BoxShape, _ second: BoxShape, rule: Rule, alphas: SIMD2<Double> = .one, gain: Double = 1) {
        func byte(_ share: Double) -> UInt8 { UInt8(truncatingIfNeeded: Int(share.clamped(0, 1) * 255 + 0.5)) }
        self.first = first
        self.second = second
        self.rule = rule
        self.alphas = (byte(alphas.x), byte(alphas.y))
        self.gain = byte(gain)
    }
}

/// What a group is cut to.
package enum Clip {
    case box(BoxShape)
    case lining(BoxPair)

    package func solidColumns(throughout area: PixelRect) -> Columns {
        switch self {
        case .box(let box): box.solidColumns(throughout: area)
        case .lining(let pair): pair.first.solidColumns(throughout: area)
        }
    }
}

extension Fingerprint {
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
