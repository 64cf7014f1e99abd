import LaminaKernels

/// Eight pixels widened to 16 bits per channel for multiplication: red and blue in `even`, green and alpha in `odd`.
struct Channels {
    var even: Words
    var odd: Words

    @inline(__always) init(even: Words, odd: Words) {
        self.even = even
        self.odd = odd
    }

    @inline(__always) init(_ pixels: Pixels) {
        let words: Words = cast(pixels)
        self.init(even: words & 255, odd: words &>> 8)
    }

    @inline(__always) init(color: UInt32) { self.init(Pixels(repeating: color)) }

    @inline(__always) var pixels: Pixels { cast(even | odd &<< 8) }

    @inline(__always) var alpha: Words { (cast(odd) as Pixels).highDoubled }

    /// Multiplies every channel by `fraction` / 255.
    @inline(__always) func scaled(by fraction: Words) -> Channels {
        times(fraction.factor)
    }

    @inline(__always) func times(_ factor: Words) -> Channels {
        Channels(even: even.times(factor), odd: odd.times(factor))
    }

    /// Interpolates towards `other` by `fraction` / 255.
    @inline(__always) func faded(to other: Channels, by fraction: Words) -> Channels {
        mixed(with: other, by: fraction.factor)
    }

    /// Interpolates towards `other` by `weight` / 2¹⁵.
    @inline(__always) func mixed(with other: Channels, by weight: Words) -> Channels {
        Channels(even: mix(even, other.even, by: weight), odd: mix(odd, other.odd, by: weight))
    }

    /// Adds the channels, saturating at 255.
    @inline(__always) func plus(_ other: Channels) -> Channels {
        let sum = Channels(even: even &+ other.even, odd: odd &+ other.odd)
        // A sum past 255 has its ninth bit set, which is spread over the eight below.
        return Channels(even: (sum.even | (0 &- sum.even &>> 8)) & 255, odd: (sum.odd | (0 &- sum.odd &>> 8)) & 255)
    }

    /// The Q15 factor by which these premultiplied pixels dim what lies behind them.
    @inline(__always) var transmittance: Words { (0xFFFF &- (cast(odd) as Pixels).thirdBytes) &>> 1 }

    /// Composites these premultiplied pixels over `behind` (source-over).
    @inline(__always) func over(_ behind: Pixels) -> Pixels {
        let rest = Channels(behind).times(transmittance)
        return Channels(even: even &+ rest.even, odd: odd &+ rest.odd).pixels
    }
}

/// Interpolates between two vectors of bytes by `weight` / 2¹⁵.
@inline(__always) func mix(_ from: Words, _ to: Words, by weight: Words) -> Words {
    from &+ (to &- from).times(weight)
}

extension SIMD8 where Scalar == Float {
    /// The lanes, from 0 to 1, converted to coverage from 0 to 255.
    @inline(__always) var coverage: Words { (self * 255).nearest.doubled }

    @inline(__always) var saturated: Floats { atLeast(0).atMost(1) }

    /// Clamps texel coordinates to `0...last`, and splits each into a texel index and the weight of the next texel.
    @inline(__always) func split(last: Float) -> TexelPosition {
        let fixed = (atLeast(0).atMost(last) * 256).nearest
        return (cast(fixed &>> 8), fixed.firstBytesRaised &>> 1)
    }
}

extension LinearFunction {
    /// Returns the values in eight columns of a row, whose number is in every lane of `row`.
    @inline(__always) func values(at columns: Floats, inRow row: Floats) -> Floats {
        columns * perColumn + (row * perRow + start)
    }
}
