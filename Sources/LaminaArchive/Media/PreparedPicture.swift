import LaminaGraphics

/// A picture as a page carries it: as the number of an image file, which the browser decodes.
package struct PreparedPicture: Sendable {
    package let image: Int
    /// The natural size, in points.
    package let size: Size
    package let isOpaque: Bool
    /// The area that the image file covers, in the picture's points.
    package var area: Rect
    /// The file's size in pixels, if the picture is a raster image. A drawing is scaled by the browser instead.
    package var pixelSize: Size?
    package var window: Rect?
    package var partNames: [String] = []
    package var elements: PreparedElements = PreparedElements()
    package var frames: [PreparedPicture] = []
    package var frameEndTimes: [Time] = []
    package var loopCount: Int = 0
    /// The drawing with each of `basisColors` as its `currentColor`, if it takes one.
    package var recolored: [PreparedPicture] = []
    /// The drawing with each of `basisColors` as its fill, and then filled white and stroked black.
    package var repainted: [PreparedPicture] = []

    /// A drawing's pixels are linear in a colour that it is painted with, so these three give every other.
    package static var basisColors: [Color] { [.clear, .black, .white] }

    package init(image: Int, size: Size, isOpaque: Bool) {
        self.image = image
        self.size = size
        self.isOpaque = isOpaque
        area = Rect(size: size)
    }

    func picture(drawnBy host: any MediaHost) -> Picture {
        var extras = Picture.Extras()
        extras.window = window
        if !partNames.isEmpty { extras.splittableSVG = PartList(partNames) }
        extras.elements = elements.reader(drawnBy: host)
        if !frames.isEmpty {
            let cache = PictureCache(budget: 128 << 20)
            extras.animation = PictureAnimation(frameEndTimes: frameEndTimes, loopCount: loopCount) { index in
                let cost = 4 * Int((pixelSize?.x ?? 1) * (pixelSize?.y ?? 1))
                return cache.picture(named: String(index), cost: cost) { frames[index].picture(drawnBy: host) }
            }
        }
        extras.recolored = Self.colorer(of: recolored.map { $0.picture(drawnBy: host) })
        let repainted = repainted.map { $0.picture(drawnBy: host) }
        if let filled = Self.colorer(of: repainted) {
            extras.repainted = { fill, stroke in stroke == nil ? filled(fill) : repainted[3] }
        }
        return Picture(source: source(drawnBy: host), size: size, isOpaque: isOpaque, extras: extras)
    }

    private func source(drawnBy host: any MediaHost) -> Picture.Source {
        if let pixelSize {
            let bitmap = Bitmap(width: Int(pixelSize.x), height: Int(pixelSize.y))
            host.drawImage(image, in: Rect(size: pixelSize), on: bitmap)
            return .pixels(bitmap)
        }
        return .drawing { [image, size, area] wholeSize, part in
            let bitmap = Bitmap(width: part.width, height: part.height)
            let toPixels = Transform(scale: wholeSize / size, translation: -part.rect.minimum)
            host.drawImage(image, in: toPixels.apply(to: area), on: bitmap)
            return bitmap
        }
    }

    /// Returns a function that gives a drawing in any colour, from the drawing in `basisColors`.
    private static func colorer(of basis: [Picture]) -> (@Sendable (Color) -> Picture)? {
        guard !basis.isEmpty else { return nil }
        let cache = PictureCache(budget: 64)
        return { color in cache.picture(named: color.hex, cost: 1) { mixing(basis, to: color) } }
    }

    /// Returns what a drawing shows in the colour `tint`, from what it shows in `basisColors`.
    static func mixing(
        clear: PremultipliedColor, black: PremultipliedColor, white: PremultipliedColor, to tint: PremultipliedColor
    ) -> PremultipliedColor {
        clear * (1 - tint.w) + black * tint.w + (white - black) * tint
    }

    static func mixing(_ basis: [Picture], to color: Color) -> Picture {
        var extras = Picture.Extras()
        if basis[1].extras.elements != nil {
            extras.elements = PreparedElements.once {
                .mixing(basis.prefix(3).map { $0.extras.elements?() ?? [] }, to: color)
            }
        }
        extras.window = basis[0].extras.window
        // A repainted part may still have strokes in the `currentColor`.
        if basis[0].extras.recolored != nil {
            let cache = PictureCache(budget: 16)
            extras.recolored = { current in
                cache.picture(named: current.hex, cost: 1) {
                    mixing(basis.map { $0.extras.recolored?(current) ?? $0 }, to: color)
                }
            }
        }
        let source = Picture.Source.drawing { size, part in
            let bitmaps = basis.prefix(3).compactMap { picture -> Bitmap? in
                if case .drawing(let draw) = picture.source { draw(size, part) } else { nil }
            }
            func levels(_ pixel: UInt32) -> SIMD4<Double> {
                SIMD4(Double(pixel & 255), Double(pixel >> 8 & 255), Double(pixel >> 16 & 255), Double(pixel >> 24))
                    / 255
            }
            let tint = color.premultiplied
            for y in 0..<part.height {
                let (clear, black, white) = (bitmaps[0].row(y), bitmaps[1].row(y), bitmaps[2].row(y))
                for x in clear.indices where clear[x] != black[x] || black[x] != white[x] {
                    clear[x] =
                        mixing(clear: levels(clear[x]), black: levels(black[x]), white: levels(white[x]), to: tint)
                        .pixel
                }
            }
            return bitmaps[0]
        }
        return Picture(source: source, size: basis[0].size, isOpaque: false, extras: extras)
    }
}

/// Keeps pictures that are made on demand, so that an unchanged frame shows the same one. A page has one thread.
private final class PictureCache: @unchecked Sendable {
    private var pictures: Cache<String, Picture>

    init(budget: Int) { pictures = Cache(budget: budget) }

    func picture(named name: String, cost: Int, orMake make: () -> Picture) -> Picture {
        if let cached = pictures.find(name) { return cached }
        let picture = make()
        pictures.insert(picture, for: name, cost: cost)
        return picture
    }
}

/// The names of an SVG's parts, for `inspect`. The scene's own parts were cut out before the export.
private final class PartList: SplittableSVG {
    let partNames: [String]

    init(_ partNames: [String]) { self.partNames = partNames }

    func hasPart(named name: String) -> Bool { partNames.contains(name) }
    func cut(out names: [String]) -> SVGSlices { preconditionFailure("only the loader cuts an SVG") }
}

extension PreparedPicture: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(image, size, isOpaque)
        archive.write(area, pixelSize, window, partNames)
        archive.write(frames, frameEndTimes, loopCount)
        archive.write(recolored, repainted, elements)
    }

    package static func read(from archive: ArchiveReader) -> PreparedPicture {
        var picture = PreparedPicture(image: archive.read(), size: archive.read(), isOpaque: archive.read())
        picture.area = archive.read()
        picture.pixelSize = archive.read()
        picture.window = archive.read()
        picture.partNames = archive.read()
        picture.frames = archive.read()
        picture.frameEndTimes = archive.read()
        picture.loopCount = archive.read()
        picture.recolored = archive.read()
        picture.repainted = archive.read()
        picture.elements = archive.read()
        return picture
    }
}
