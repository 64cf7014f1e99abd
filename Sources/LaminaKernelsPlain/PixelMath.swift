/// Eight pixels with room to multiply: red and blue in one vector, green and alpha in the other.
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

    /// Times `share` 255ths.
    @inline(__always) func scaled(by share: Words) -> Channels {
        times(share.factor)
    }

    @inline(__always) func times(_ factor: Words) -> Channels {
        Channels(even: even.times(factor), odd: odd.times(factor))
    }

    /// `share` 255ths of the way to `other`.
    @inline(__always) func faded(to other: Channels, by share: Words) -> Channels {
        mixed(with: other, by: share.factor)
    }

    /// `weight` over 2¹⁵ of the way to `other`.
    @inline(__always) func mixed(with other: Channels, by weight: Words) -> Channels {
        Channels(even: mix(even, other.even, by: weight), odd: mix(odd, other.odd, by: weight))
    }

    @inline(__always) func plus(_ other: Channels) -> Channels {
        let sum = Channels(even: even &+ other.even, odd: odd &+ other.odd)
        // A sum past 255 has its ninth bit set, which is spread over the eight below.
        return Channels(even: (sum.even | (0 &- sum.even &>> 8)) & 255, odd: (sum.odd | (0 &- sum.odd &>> 8)) & 255)
    }

    @inline(__always) func over(_ behind: Pixels) -> Pixels {
        let rest = Channels(behind).times((0xFFFF &- (cast(odd) as Pixels).thirdBytes) &>> 1)
        return Channels(even: even &+ rest.even, odd: odd &+ rest.odd).pixels
    }
}

/// `weight` over 2¹⁵ of the way between two vectors of bytes.
@inline(__always) func mix(_ from: Words, _ to: Words, by weight: Words) -> Words {
    from &+ (to &- from).times(weight)
}

extension SIMD8 where Scalar == Float {
    /// Shares from 0 to 1 as 255ths.
    @inline(__always) var coverage: Words { (self * 255).nearest.doubled }

    @inline(__always) var saturated: Floats { atLeast(0).atMost(1) }

    /// Texel coordinates, kept from 0 to `last`, as the texel before and the weight of the next.
    @inline(__always) func split(last: Float) -> TexelPosition {
        let fixed = (atLeast(0).atMost(last) * 256).nearest
        return (cast(fixed &>> 8), ((fixed & 255) &<< 7).doubled)
    }
}
