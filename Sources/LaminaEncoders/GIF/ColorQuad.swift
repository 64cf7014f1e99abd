internal import CVectors

/// Four colours, or differences of colours, with 16 bits for each channel.
struct ColorQuad {
    private typealias Channels = SIMD8<Int16>

    /// Each lane has red in its lower half and blue in its upper half.
    var redAndBlue: Quad
    /// Each lane has green in its lower half.
    var green: Quad

    @inline(__always) init(redAndBlue: Quad, green: Quad) {
        self.redAndBlue = redAndBlue
        self.green = green
    }

    @inline(__always) init(pixels: Quad) {
        redAndBlue = pixels.and(Quad(repeating: 0xFF_00FF))
        green = pixels.shiftedRight(by: 8).and(Quad(repeating: 0xFF))
    }

    /// The colours as pixels without alpha. Each channel must be from 0 to 255.
    @inline(__always) var pixels: Quad { redAndBlue.or(green.shiftedLeft(by: 8)) }

    /// The squared distance between two colours at this scale leaves 12 bits free for an index, as in a rank.
    @inline(__always) var scaledForRanking: ColorQuad { self << 6 }

    @inline(__always) var squaredLengths: Quad {
        shorts_squares(Self.channels(redAndBlue)) &+ shorts_squares(Self.channels(green))
    }

    @inline(__always) static func + (left: ColorQuad, right: ColorQuad) -> ColorQuad { left.combined(with: right, &+) }

    @inline(__always) static func - (left: ColorQuad, right: ColorQuad) -> ColorQuad { left.combined(with: right, &-) }

    @inline(__always) static func * (left: ColorQuad, factor: Int16) -> ColorQuad {
        left.map { $0 &* Channels(repeating: factor) }
    }

    @inline(__always) static func << (left: ColorQuad, count: Int32) -> ColorQuad {
        left.map { shorts_shift_left($0, count) }
    }

    @inline(__always) static func >> (left: ColorQuad, count: Int32) -> ColorQuad {
        left.map { shorts_shift_right($0, count) }
    }

    @inline(__always) func clamped(_ minimum: Int16, _ maximum: Int16) -> ColorQuad {
        map { shorts_clamp($0, Channels(repeating: minimum), Channels(repeating: maximum)) }
    }

    /// Makes the colours zero in the lanes that `mask` has set.
    @inline(__always) func clearing(_ mask: Quad) -> ColorQuad {
        ColorQuad(redAndBlue: redAndBlue.and(not: mask), green: green.and(not: mask))
    }

    @inline(__always) private func map(_ transform: (Channels) -> Channels) -> ColorQuad {
        combined(with: self) { channels, _ in transform(channels) }
    }

    @inline(__always) private func combined(with other: ColorQuad, _ combine: (Channels, Channels) -> Channels)
        -> ColorQuad
    {
        ColorQuad(
            redAndBlue: Self.quad(combine(Self.channels(redAndBlue), Self.channels(other.redAndBlue))),
            green: Self.quad(combine(Self.channels(green), Self.channels(other.green))))
    }

    @inline(__always) private static func channels(_ quad: Quad) -> Channels { unsafeBitCast(quad, to: Channels.self) }

    @inline(__always) private static func quad(_ channels: Channels) -> Quad { unsafeBitCast(channels, to: Quad.self) }
}

extension UInt32 {
    /// Returns the squared distance between the colours of two pixels.
    @inline(__always) func squaredDistance(to other: UInt32) -> Int32 {
        (ColorQuad(pixels: Quad(pixel: self)) - ColorQuad(pixels: Quad(pixel: other))).squaredLengths[0]
    }
}
