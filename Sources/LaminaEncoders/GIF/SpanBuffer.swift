import LaminaGraphics

/// The working values for a span of pixels in one row, which pass between `Ditherer` and `LossyMatcher`. Each field is
/// an array of its own, so that four pixels can be stored at once.
final class SpanBuffer {
    enum Field: Int, CaseIterable {
        /// The dithered colour, scaled for ranking as the two parts of a `ColorQuad`.
        case targetRedAndBlue, targetGreen
        /// An extension of the LZW match is accepted if its rank is below this.
        case rankLimit
        /// The rank of leaving the displayed pixel as it is.
        case transparentRank
        /// The cell of `NearestColorGrid` that holds the dithered colour.
        case cell
        /// The scene's colour or, if the pixel did not change, the displayed colour.
        case color
        /// This is -1 if the pixel has no error to pass on, and otherwise 0. The ditherer sets it for unchanged pixels,
        /// and the matcher for those whose colour the palette has exactly.
        case isExact
        /// This is -1 if the transparent index would show `color`, and otherwise 0.
        case isDisplayed
        /// The colour that the matcher chose, or 0 for the transparent index.
        case chosen
    }

    /// The fields of one pixel. They are at constant offsets, so a loop needs only this one pointer.
    struct Pixel {
        fileprivate let base: UnsafeMutablePointer<Int32>

        @inline(__always) subscript(field: Field) -> Int32 {
            get { base[field.rawValue &* SpanBuffer.stride] }
            nonmutating set { base[field.rawValue &* SpanBuffer.stride] = newValue }
        }

        /// A field of this pixel and the three after it.
        @inline(__always) subscript(quad field: Field) -> Quad {
            get { Quad(at: base + field.rawValue &* SpanBuffer.stride) }
            nonmutating set { newValue.store(at: base + field.rawValue &* SpanBuffer.stride) }
        }

        @inline(__always) func advanced(by count: Int) -> Pixel { Pixel(base: base + count) }
    }

    /// The greatest number of pixels in a span.
    static var capacity: Int { 512 }
    /// Each field has room for a vector that starts at the end of the span.
    private static var stride: Int { capacity + 16 }

    private let values: PixelBuffer<Int32> = PixelBuffer(width: stride * Field.allCases.count, height: 1)

    var first: Pixel { Pixel(base: values.base) }
}
