import Glibc
import LaminaGraphics

/// Xlib features that SDL does not expose. Xlib is present whenever SDL runs on X11, and is loaded with `dlopen` so
/// that Wayland does not need it.
enum X11 {
    private static func function<Signature>(_ name: String, _: Signature.Type) -> Signature? {
        dlopen("libX11.so.6", RTLD_LAZY).flatMap { dlsym($0, name) }.map { unsafeBitCast($0, to: Signature.self) }
    }

    /// Ends the program in order if the connection breaks. Xlib does not let the handler return.
    static func watchConnection() {
        typealias Handler = @convention(c) (OpaquePointer?) -> Int32
        _ = function("XSetIOErrorHandler", (@convention(c) (Handler) -> Handler?).self)?({ _ in
            DisplayLossHandler.exit()
        })
    }

    /// The desktop's scale factor, from the `Xft.dpi` resource. SDL's own density is derived from the panel's physical
    /// size instead.
    static var scale: Double {
        typealias Text = UnsafePointer<CChar>
        guard let display = function("XOpenDisplay", (@convention(c) (Text?) -> OpaquePointer?).self)?(nil) else {
            return 1
        }
        defer { _ = function("XCloseDisplay", (@convention(c) (OpaquePointer) -> Int32).self)?(display) }
        let resource = function("XGetDefault", (@convention(c) (OpaquePointer, Text, Text) -> Text?).self)
        let density = resource?(display, "Xft", "dpi").map { atof($0) } ?? 96
        // Round to steps of 25%, as desktops offer.
        return ((density / 24).rounded() / 4).clamped(1, 8)
    }
}
