import CPango
import Glibc
import LaminaGraphics
import LaminaSystem

/// Renders SVG markup with librsvg. The document is given no base URL, so it can load nothing from disk or from the
/// network.
final class SVGRenderer: Sendable {
    private struct Handle: @unchecked Sendable { let pointer: UnsafeMutableRawPointer }

    private let handle: Lock<Handle>
    let size: Size

    init(_ markup: SVGSubsetWriter.Markup, size: Size, color: Color = .black) throws(FileFailure) {
        // librsvg's limit on the length of a value would reject an embedded photo. Lifting it is safe, because the
        // markup has no entities left to expand.
        let unlimited: UInt32 = 1
        guard let library = SVGLibrary.shared, let pointer = library.make(unlimited) else {
            throw FileFailure("needs librsvg, which is not installed: it is in the package librsvg2-2")
        }
        self.size = size
        handle = Lock(Handle(pointer: pointer))
        var error: UnsafeMutablePointer<GError>?
        defer { g_clear_error(&error) }
        let bytes = markup.bytes(color: color)
        guard library.write(pointer, bytes, gsize(bytes.count), &error) != 0, library.close(pointer, &error) != 0 else {
            throw FileFailure(
                "is a damaged SVG file: \(error.map { String(cString: $0.pointee.message).trimmed } ?? "it cannot be read")"
            )
        }
        library.setResolution(pointer, 96)
    }

    deinit { handle.withLock { g_object_unref($0.pointer) } }

    private var viewport: cairo_rectangle_t { cairo_rectangle_t(x: 0, y: 0, width: size.x, height: size.y) }

    /// The bounds in points: `shape` is that of the geometry, and `ink` includes strokes. Neither accounts for clips or
    /// filters.
    var bounds: (shape: Rect, ink: Rect) {
        var (viewport, ink, shape) = (viewport, cairo_rectangle_t(), cairo_rectangle_t())
        _ = handle.withLock { SVGLibrary.shared?.measure($0.pointer, nil, &viewport, &ink, &shape, nil) }
        func rect(_ box: cairo_rectangle_t) -> Rect {
            box.width + box.height > 0 ? Rect(origin: Point(box.x, box.y), size: Size(box.width, box.height)) : .nothing
        }
        return (rect(shape), rect(ink))
    }

    /// Renders `area` of the document, with the whole document scaled to a size of `pixels`.
    func draw(size pixels: Size, area: PixelRect) -> Bitmap {
        // FreeType rejects very large glyphs, so a document that has one is rendered smaller and then upscaled.
        let maxReduction: Double = max(pixels.max() / 16, 1)
        let reductions = sequence(first: 1.0) { (factor: Double) in 2 * factor }.prefix { $0 <= maxReduction }
        for reduction in reductions {
            let reduced = PixelRect(covering: Transform(scale: Size(repeating: 1 / reduction)).apply(to: area.rect))
            let (bitmap, isWhole) = attemptDrawing(size: pixels / reduction, area: reduced)
            guard isWhole else { continue }
            if reduction == 1 { return bitmap }
            let corner = area.rect.minimum / reduction - reduced.rect.minimum
            return bitmap.upscaled(by: reduction, from: corner, width: area.width, height: area.height)
        }
        return attemptDrawing(size: pixels, area: area).bitmap
    }

    /// Renders `area`, retrying once. A failure leaves a font face permanently unusable in each thread's font map, so
    /// the map is replaced after a failure; the retry covers a failure that another thread caused.
    private func attemptDrawing(size pixels: Size, area: PixelRect, mayRetry: Bool = true) -> (
        bitmap: Bitmap, succeeded: Bool
    ) {
        let bitmap = Bitmap(width: area.width, height: area.height)
        let isWhole = bitmap.withCairo { context in
            cairo_translate(context, Double(-area.left), Double(-area.top))
            cairo_scale(context, pixels.x / size.x, pixels.y / size.y)
            var viewport = viewport
            return handle.withLock { SVGLibrary.shared?.render($0.pointer, context, &viewport, nil) } != 0
        }
        if !isWhole {
            pango_cairo_font_map_set_default(nil)
            if mayRetry { return attemptDrawing(size: pixels, area: area, mayRetry: false) }
        }
        bitmap.swapRedAndBlue()
        return (bitmap, isWhole)
    }

    /// Returns the drawing as Cairo writes it, enlarged by `zoom`. That SVG has no styles, text or markers left, and
    /// consists of few kinds of element. It is nil if the drawing fails. Cairo keeps only what lies in `area`.
    func simplified(area: Rect, zoom: Double) -> [UInt8]? {
        var bytes: [UInt8] = []
        let isWhole = withUnsafeMutablePointer(to: &bytes) { output in
            let append: cairo_write_func_t = { output, data, count in
                output?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeBufferPointer(
                    start: data, count: Int(count))
                return CAIRO_STATUS_SUCCESS
            }
            let surface = cairo_svg_surface_create_for_stream(append, output, area.size.x * zoom, area.size.y * zoom)
            // What Cairo has to draw as a picture is of no use, so it is made as small as can be.
            cairo_surface_set_fallback_resolution(surface, 1, 1)
            let context = cairo_create(surface)
            defer {
                cairo_destroy(context)
                cairo_surface_finish(surface)
                cairo_surface_destroy(surface)
            }
            cairo_scale(context, zoom, zoom)
            cairo_translate(context, -area.minimum.x, -area.minimum.y)
            var viewport = viewport
            return handle.withLock { SVGLibrary.shared?.render($0.pointer, context, &viewport, nil) } != 0
        }
        return isWhole ? bytes : nil
    }

    /// Returns the bounds of all that is painted in `region`, measured on a thumbnail and grown by `margin` of its
    /// pixels.
    func paintedBounds(in region: Rect, pixels: Double = 96, margin: Int = 2) -> Rect {
        let (bitmap, toPoints) = thumbnail(of: region, pixels: pixels)
        var box = PixelRect.zero
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            guard let left = row.firstIndex(where: { $0 != 0 }), let right = row.lastIndex(where: { $0 != 0 }) else {
                continue
            }
            box = box.union(PixelRect(left: left, top: y, right: right + 1, bottom: y + 1))
        }
        return box.isEmpty ? .nothing : toPoints.apply(to: box.grown(by: margin).rect)
    }

    /// Renders a small image of `region`, which is in points, and returns it with the transform from its pixels to
    /// points. A region without a finite size gives one clear pixel.
    func thumbnail(of region: Rect, pixels: Double = 96) -> (bitmap: Bitmap, toPoints: Transform) {
        let zoom = pixels / region.size.max()
        guard zoom > 0, (size * zoom).sum().isFinite, region.size.min() >= 0 else {
            return (Bitmap(width: 1, height: 1), .identity)
        }
        let area = PixelRect(covering: Transform(scale: Size(repeating: zoom)).apply(to: region)).grown(by: 1)
        return (
            draw(size: size * zoom, area: area),
            Transform(scale: Size(repeating: 1 / zoom), translation: area.rect.minimum / zoom)
        )
    }
}

/// The functions of librsvg, loaded on first use because linking it and its dependencies would add a quarter to the
/// start-up time.
private struct SVGLibrary {
    typealias Handle = UnsafeMutableRawPointer
    typealias Errors = UnsafeMutablePointer<UnsafeMutablePointer<GError>?>?
    /// `RsvgRectangle` has the same layout as Cairo's rectangle.
    typealias Box = UnsafeMutablePointer<cairo_rectangle_t>

    static let shared: SVGLibrary? = dlopen("librsvg-2.so.2", RTLD_NOW).flatMap(SVGLibrary.init)

    let make: @convention(c) (UInt32) -> Handle?
    let write: @convention(c) (Handle, UnsafePointer<UInt8>?, gsize, Errors) -> gboolean
    let close: @convention(c) (Handle, Errors) -> gboolean
    let setResolution: @convention(c) (Handle, Double) -> Void
    let measure: @convention(c) (Handle, UnsafePointer<CChar>?, Box, Box, Box, Errors) -> gboolean
    let render: @convention(c) (Handle, OpaquePointer?, Box, Errors) -> gboolean

    private init?(_ library: UnsafeMutableRawPointer) {
        func function<Function>(_ name: String) -> Function {
            unsafeBitCast(dlsym(library, "rsvg_handle_" + name), to: Function.self)
        }
        // This is the newest of the functions used. It was added in librsvg 2.46.
        guard dlsym(library, "rsvg_handle_render_document") != nil else { return nil }
        FontSet.ignoreLocale()
        make = function("new_with_flags")
        write = function("write")
        close = function("close")
        setResolution = function("set_dpi")
        measure = function("get_geometry_for_layer")
        render = function("render_document")
    }
}

extension PixelBuffer<UInt32> {
    /// Returns part of the bitmap scaled up by `factor`. `corner` is the result's origin in this bitmap's pixels.
    fileprivate func upscaled(by factor: Double, from corner: Point, width: Int, height: Int) -> Bitmap {
        let result = Bitmap(width: width, height: height)
        withCairo { source in
            result.withCairo { context in
                cairo_scale(context, factor, factor)
                cairo_set_source_surface(context, cairo_get_target(source), -corner.x, -corner.y)
                cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD)
                cairo_paint(context)
            }
        }
        return result
    }
}
