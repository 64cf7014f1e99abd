import LaminaGraphics

/// Works out which colour each pixel should come near, and how near. Errors are diffused only to the row below, so the
/// pixels of a row do not wait for each other, and four are handled at once.
final class Ditherer {
    /// The error of each column in one row, in 16ths of a level.
    private struct ErrorRow {
        let redAndBlue: UnsafeMutablePointer<Int32>
        let green: UnsafeMutablePointer<Int32>

        @inline(__always) subscript(x: Int) -> ColorQuad {
            get { ColorQuad(redAndBlue: Quad(at: redAndBlue + x), green: Quad(at: green + x)) }
            nonmutating set {
                newValue.redAndBlue.store(at: redAndBlue + x)
                newValue.green.store(at: green + x)
            }
        }
    }

    /// A pixel counts as part of a run of one colour if the pixel this far to either side has the same colour.
    private static var runReach: Int { 10 }

    private let parameters: GIFQualityParameters
    /// The two parts of the errors of the even rows, and then of the odd rows.
    private let errors: PixelBuffer<Int32>
    private var loose: ColorTolerance = .exact
    private var strict: ColorTolerance = .exact

    init(width: Int, parameters: GIFQualityParameters) {
        self.parameters = parameters
        errors = PixelBuffer(width: width + 2, height: 4)
    }

    func beginStrip(palette: Palette) {
        errors.fill(with: 0)
        loose = parameters.tolerance(withPaletteError: palette.error, isStrict: false)
        strict = parameters.tolerance(withPaletteError: palette.error, isStrict: true)
    }

    /// Clears the errors of a row, so that the pixels outside its spans pass none on.
    func beginRow(_ y: Int, columns: Range<Int>) {
        let row = errorRow(y)
        (row.redAndBlue + columns.lowerBound).update(repeating: 0, count: columns.count)
        (row.green + columns.lowerBound).update(repeating: 0, count: columns.count)
    }

    /// Fills in all that the matcher reads. Until `finish`, the row's errors hold the targets before rounding.
    @inline(never) func prepare(_ columns: Range<Int>, of row: FrameRow, in span: SpanBuffer) {
        let (above, errors) = (errorRow(row.y + 1), errorRow(row.y))
        let (loose, strict, parameters) = (loose, strict, parameters)
        var pixel = span.first
        var x = columns.lowerBound
        while x < columns.upperBound {
            let pixels = Quad(at: row.new + x)
            let displayed = Quad(at: row.displayed + x)
            let fromAbove = above[x] * parameters.diffusion.down
            let fromBeside = (above[x &- 1] + above[x &+ 1]) * parameters.diffusion.aslant
            let preciseTarget = ColorQuad(pixels: pixels) << 4 + (fromAbove + fromBeside) >> 6
            let target = ((preciseTarget + ColorQuad(pixels: Quad(pixel: 0x08_0808))) >> 4).clamped(0, 255)
            errors[x] = preciseTarget
            pixel[quad: .targetRedAndBlue] = target.scaledForRanking.redAndBlue
            pixel[quad: .targetGreen] = target.scaledForRanking.green
            pixel[quad: .cell] = NearestColorGrid.cells(of: target)

            let isStrict = Self.showsErrors(pixels, at: x, of: row)
            func tolerance(_ value: (ColorTolerance) -> Int32) -> Quad {
                isStrict.selecting(Quad(repeating: value(strict)), else: Quad(repeating: value(loose)))
            }
            var allowed = tolerance { $0.distance }
            if parameters.masking > 0, x > 0 { allowed &+= Self.maskedDistance(at: x, of: row, parameters) }
            pixel[quad: .rankLimit] = (allowed &+ Quad(repeating: 1)).ranks
            let distance = (target - ColorQuad(pixels: displayed)).squaredLengths &- tolerance { $0.transparentBias }
            let isClear = displayed.equals(.zero)
            pixel[quad: .transparentRank] = isClear.selecting(Quad(repeating: Quad.maxRank), else: distance.ranks)

            let isUnchanged = pixels.equals(Quad(at: row.old + x)).or(pixels.equals(.zero))
            pixel[quad: .color] = isUnchanged.selecting(displayed, else: pixels)
            pixel[quad: .isExact] = isUnchanged
            pixel[quad: .isDisplayed] = isUnchanged.or(pixels.equals(displayed))
            pixel = pixel.advanced(by: 4)
            x &+= 4
        }
    }

    /// Displays the colours that the matcher chose, and records their errors for the row below.
    @inline(never) func finish(_ columns: Range<Int>, of row: FrameRow, in span: SpanBuffer) {
        let errors = errorRow(row.y)
        // The last vector may reach past the span, where it must change nothing.
        let end = span.first.advanced(by: columns.count)
        end[quad: .chosen] = .zero
        end[quad: .isExact] = Quad(repeating: -1)
        var pixel = span.first
        var x = columns.lowerBound
        while x < columns.upperBound {
            let chosen = pixel[quad: .chosen]
            let displayed = chosen.or(Quad(at: row.displayed + x).and(chosen.equals(.zero)))
            displayed.store(at: row.displayed + x)
            let error = errors[x] - ColorQuad(pixels: displayed) << 4
            errors[x] = error.clamped(-500, 500).clearing(pixel[quad: .isExact])
            pixel = pixel.advanced(by: 4)
            x &+= 4
        }
    }

    private func errorRow(_ y: Int) -> ErrorRow {
        let start = errors.base + (y & 1) * 2 * errors.stride + 1
        return ErrorRow(redAndBlue: start, green: start + errors.stride)
    }

    /// Errors are most visible in a long run of one colour, and are permanent in a pixel that stops changing.
    @inline(__always) private static func showsErrors(_ pixels: Quad, at x: Int, of row: FrameRow) -> Quad {
        let left = x >= runReach ? Quad(at: row.new + (x &- runReach)) : Quad(pixel: row.new[0])
        let right = Quad(at: row.new + (x &+ runReach))
        return pixels.equals(left).or(pixels.equals(right)).or(pixels.equals(Quad(at: row.next + x)))
    }

    /// Returns the further error that the contrast with the previous pixel hides.
    @inline(__always) private static func maskedDistance(
        at x: Int, of row: FrameRow, _ parameters: GIFQualityParameters
    ) -> Quad {
        let edge = ColorQuad(pixels: Quad(at: row.new + x)) - ColorQuad(pixels: Quad(at: row.new + (x &- 1)))
        let distance = (edge.squaredLengths &* parameters.masking).shiftedRight(by: 8)
        let limit = Quad(repeating: 6 &* parameters.tolerance)
        return distance.exceeds(limit).selecting(limit, else: distance)
    }
}
