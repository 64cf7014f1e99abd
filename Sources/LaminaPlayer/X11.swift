import Glibc
import LaminaGraphics

/// What SDL has no call for. Xlib is there whenever SDL runs on it, and is not linked so that Wayland needs none.
enum X11 {
    /// Xlib ends the program when its connection breaks. This is called first, on the thread of the window.
    nonisolated(unsafe) static var onLostDisplay: (() -> Void)?

    private static func function<Signature>(_ name: String, _: Signature.Type) -> Signature? {
        dlopen("libX11.so.6", RTLD_LAZY).flatMap { dlsym($0, name) }.map { unsafeBitCast($0, to: Signature.self) }
    }

    static func watchConnection() {
        typealias Handler = @convention(c) (OpaquePointer?) -> Int32
        _ = function("XSetIOErrorHandler", (@convention(c) (Handler) -> Handler?).self)?({ _ in
            X11.onLostDisplay?()
            _exit(1)
        })
    }

    /// The scale that the desktop's settings ask for, which they publish as `Xft.dpi`. SDL's own density comes from the
    /// panel's millimetres.
    static var scale: Double {
        typealias Text = UnsafePointer<CChar>
        guard let display = function("XOpenDisplay", (@convention(c) (Text?) -> OpaquePointer?).self)?(nil) else {
            return 1
        }
        defer { _ = function("XCloseDisplay", (@convention(c) (OpaquePointer) -> Int32).self)?(display) }
        let resource = function("XGetDefault", (@convention(c) (OpaquePointer, Text, Text) -> Text?).self)
        let density = resource?(display, "Xft", "dpi").map { atof($0) } ?? 96
        // In quarters, as desktops offer it.
        return ((density / 24).rounded() / 4).clamped(1, 8)
    }
}
