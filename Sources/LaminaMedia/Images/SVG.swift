import CPango
import Glibc
import LaminaGraphics
import Synchronization

/// An SVG document, drawn by librsvg. It is given no address of its own, so it can load no other file and nothing
/// from the network.
final class SVG: Sendable {
    private struct Handle: @unchecked Sendable { let pointer: UnsafeMutableRawPointer }

    private let handle: Mutex<Handle>
    private let size: Size

    private init(_ pointer: UnsafeMutableRawPointer, size: Size) {
        handle = Mutex(Handle(pointer: pointer))
        self.size = size
    }

    deinit { handle.withLock { g_object_unref($0.pointer) } }

    /// Markup in UTF-8 or UTF-16, or gzip as in `.svgz`.
    static func recognizes(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: [0x1F, 0x8B]) || bytes.first { $0 > 32 && $0 < 128 } == UInt8(ascii: "<")
    }

    static func decode(_ bytes: [UInt8]) throws(FileFailure) -> Picture {
        guard let library = SVGLibrary.shared else {
            throw FileFailure("needs librsvg, which is not installed: it is in the package librsvg2-2")
        }
        var error: UnsafeMutablePointer<GError>?
        defer { g_clear_error(&error) }
        guard let pointer = library.read(bytes, gsize(bytes.count), &error) else {
            throw FileFailure(
                "is a damaged SVG file: \(error.map { String(cString: $0.pointee.message).trimmed } ?? "it cannot be read")"
            )
        }
        library.setResolution(pointer, 96)
        var width = 0.0
        var height = 0.0
        var hasViewBox = gboolean(0)
        var viewBox = cairo_rectangle_t()
        if library.size(pointer, &width, &height) == 0 {
            library.dimensions(pointer, nil, nil, nil, nil, &hasViewBox, &viewBox)
            // With neither a size nor a view box, a browser gives it these.
            width = hasViewBox != 0 ? viewBox.width : 300
            height = hasViewBox != 0 ? viewBox.height : 150
        }
        let document = SVG(pointer, size: Size(width, height))
        guard document.size.min() > 1e-6, document.size.max() < 1e9 else {
            throw FileFailure("is an SVG file with no usable size")
        }
        return Picture(
            source: .drawing { document.draw(width: $0, height: $1) }, size: document.size,
            isOpaque: document.draw(width: 32, height: 32).isOpaque)
    }

    private func draw(width: Int, height: Int) -> Bitmap {
        let bitmap = Bitmap(width: width, height: height)
        bitmap.withCairo { context in
            cairo_scale(context, Double(width) / size.x, Double(height) / size.y)
            var viewport = cairo_rectangle_t(x: 0, y: 0, width: size.x, height: size.y)
            _ = handle.withLock { SVGLibrary.shared?.render($0.pointer, context, &viewport, nil) }
        }
        bitmap.swapRedAndBlue()
        return bitmap
    }
}

/// librsvg is loaded when the first SVG is met, as it and what it needs add a quarter to the program's start.
private struct SVGLibrary {
    // librsvg's rectangle is laid out as cairo's is.
    typealias Errors = UnsafeMutablePointer<UnsafeMutablePointer<GError>?>?
    typealias Unused = UnsafeMutableRawPointer?

    static let shared: SVGLibrary? = dlopen("librsvg-2.so.2", RTLD_NOW).flatMap(SVGLibrary.init)

    let read: @convention(c) (UnsafePointer<UInt8>?, gsize, Errors) -> UnsafeMutableRawPointer?
    let setResolution: @convention(c) (UnsafeMutableRawPointer, Double) -> Void
    let size:
        @convention(c) (UnsafeMutableRawPointer, UnsafeMutablePointer<Double>, UnsafeMutablePointer<Double>) -> gboolean
    let dimensions:
        @convention(c) (
            UnsafeMutableRawPointer, Unused, Unused, Unused, Unused, UnsafeMutablePointer<gboolean>,
            UnsafeMutablePointer<cairo_rectangle_t>
        ) -> Void
    let render:
        @convention(c) (UnsafeMutableRawPointer, OpaquePointer?, UnsafePointer<cairo_rectangle_t>, Errors) -> gboolean

    private init?(_ library: UnsafeMutableRawPointer) {
        func function<Function>(_ name: String) -> Function {
            unsafeBitCast(dlsym(library, "rsvg_handle_" + name), to: Function.self)
        }
        // The newest of them came with version 2.52.
        guard dlsym(library, "rsvg_handle_get_intrinsic_size_in_pixels") != nil else { return nil }
        read = function("new_from_data")
        setResolution = function("set_dpi")
        size = function("get_intrinsic_size_in_pixels")
        dimensions = function("get_intrinsic_dimensions")
        render = function("render_document")
    }
}
