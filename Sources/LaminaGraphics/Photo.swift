/// A large image, of which only a small copy stays in memory. It is decoded again where it shows larger than that.
package struct Photo: Sendable {
    /// The image at a half, a quarter or an eighth of its size, or whole.
    package struct Reduction: Sendable {
        package let bitmap: Bitmap
        package let divisor: Int
        /// What the image covers of the bitmap. Where a side does not divide evenly, that is part of a pixel less.
        package let area: Rect

        package init(_ bitmap: Bitmap, divisor: Int = 1, area: Rect? = nil) {
            self.bitmap = bitmap
            self.divisor = divisor
            self.area = area ?? Rect(size: bitmap.size)
        }

        /// Of the whole image, in its own pixels.
        package var fullSize: Size { area.size * Double(divisor) }
    }

    package let preview: Reduction
    /// Nil if the file is no longer what it was.
    package let decode: @Sendable (_ divisor: Int) -> Reduction?

    package init(preview: Reduction, decode: @escaping @Sendable (_ divisor: Int) -> Reduction?) {
        self.preview = preview
        self.decode = decode
    }
}
