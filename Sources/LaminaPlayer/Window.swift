import CSDL
import Glibc
import LaminaGraphics

/// Why no window could be opened, or kept open.
package struct WindowFailure: Error {
    package let reason: String
}

/// An SDL window that shows a bitmap, centred.
final class Window {
    enum Event {
        /// Positions are in the window's pixels.
        case down(Point), up(Point, isTouch: Bool), move(Point), leave
        case wheel(Point, by: Point)
        case key(String)
        /// What was on show has been lost, or the size has changed.
        case exposed
        case filesChanged
        case quit
    }

    private static let keyNames: [(code: SDL_KeyCode, name: String)] = [
        (SDLK_SPACE, "space"), (SDLK_RETURN, "enter"), (SDLK_ESCAPE, "escape"), (SDLK_TAB, "tab"),
        (SDLK_BACKSPACE, "backspace"),
        (SDLK_DELETE, "delete"), (SDLK_LEFT, "left"), (SDLK_RIGHT, "right"), (SDLK_UP, "up"), (SDLK_DOWN, "down"),
    ]

    private let window: OpaquePointer
    private let renderer: OpaquePointer
    private var texture: (handle: OpaquePointer, bounds: PixelRect)?
    private var mouse: Point = .zero

    /// `size` is in points. A window that would not fit the display is made smaller.
    init(title: String, size: Size) throws(WindowFailure) {
        try Self.connect()
        var (usable, density) = (SDL_Rect(x: 0, y: 0, w: 1 << 14, h: 1 << 14), Float(96))
        SDL_GetDisplayUsableBounds(0, &usable)
        // X11 has no points, so a dense display gets a window of more pixels.
        if Self.driver == "x11" { SDL_GetDisplayDPI(0, &density, nil, nil) }
        var wanted = size * max((Double(density) / 96).rounded(), 1)
        wanted *= min((Size(Double(usable.w), Double(usable.h)) * 0.94 / wanted).min(), 1)
        let (centered, flags) = (
            Int32(SDL_WINDOWPOS_CENTERED_MASK), SDL_WINDOW_RESIZABLE.rawValue | SDL_WINDOW_ALLOW_HIGHDPI.rawValue
        )
        guard
            let window = SDL_CreateWindow(
                title, centered, centered, Int32(max(wanted.x, 64)), Int32(max(wanted.y, 32)), flags),
            let renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC.rawValue)
                ?? SDL_CreateRenderer(window, -1, 0)
        else { throw Self.failure }
        (self.window, self.renderer) = (window, renderer)
    }

    deinit {
        SDL_DestroyRenderer(renderer)
        SDL_DestroyWindow(window)
        SDL_Quit()
    }

    private static var failure: WindowFailure { WindowFailure(reason: String(cString: SDL_GetError())) }
    private static var driver: String { SDL_GetCurrentVideoDriver().map { String(cString: $0) } ?? "" }

    /// Left to itself SDL prefers X11, and with no display at all it draws off screen and reports success.
    private static func connect() throws(WindowFailure) {
        let isChosen = getenv("SDL_VIDEODRIVER").map { $0.pointee != 0 } ?? false
        if !isChosen {
            // Without these, the Wayland library prints a complaint of its own.
            let hasWayland = getenv("XDG_RUNTIME_DIR") != nil || getenv("WAYLAND_DISPLAY") != nil
            SDL_SetHintWithPriority("SDL_VIDEODRIVER", hasWayland ? "wayland,x11" : "x11", SDL_HINT_OVERRIDE)
        }
        for hint in ["SDL_VIDEO_ALLOW_SCREENSAVER", "SDL_MOUSE_FOCUS_CLICKTHROUGH", "SDL_TOUCH_MOUSE_EVENTS"] {
            SDL_SetHint(hint, "1")
        }
        SDL_SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
        guard SDL_Init(SDL_INIT_VIDEO) == 0 else {
            throw isChosen ? failure : WindowFailure(reason: "there is no Wayland or X11 display")
        }
        SDL_StopTextInput()
    }

    /// Ends a wait from another thread.
    static func announceChangedFiles() {
        var event = SDL_Event()
        event.type = SDL_USEREVENT.rawValue
        SDL_PushEvent(&event)
    }

    func setTitle(_ title: String) { SDL_SetWindowTitle(window, title) }

    var pixelSize: Size {
        var (width, height) = (Int32(0), Int32(0))
        SDL_GetRendererOutputSize(renderer, &width, &height)
        return Size(Double(max(width, 1)), Double(max(height, 1)))
    }

    /// In seconds.
    var refreshInterval: Double {
        var mode = SDL_DisplayMode()
        SDL_GetCurrentDisplayMode(max(SDL_GetWindowDisplayIndex(window), 0), &mode)
        return 1 / Double(mode.refresh_rate >= 20 ? mode.refresh_rate : 60)
    }

    var isVisible: Bool {
        SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED.rawValue | SDL_WINDOW_HIDDEN.rawValue) == 0
    }

    /// Where the corner of a picture of this size lies.
    func corner(ofPicture size: Size) -> Point { ((pixelSize - size) / 2).rounded(.down) }

    /// Uploads only `changes`, unless the picture has a new size.
    func show(_ bitmap: Bitmap, changes: [PixelRect]) throws(WindowFailure) {
        var changes = changes
        if texture?.bounds != bitmap.bounds {
            if let texture { SDL_DestroyTexture(texture.handle) }
            guard
                let handle = SDL_CreateTexture(
                    renderer, SDL_PIXELFORMAT_ABGR8888.rawValue, Int32(SDL_TEXTUREACCESS_STREAMING.rawValue),
                    Int32(bitmap.width), Int32(bitmap.height))
            else { throw Self.failure }
            (texture, changes) = ((handle, bitmap.bounds), [bitmap.bounds])
        }
        for area in changes.count > 24 ? [changes.reduce(.zero) { $0.union($1) }] : changes {
            var rect = SDL_Rect(x: Int32(area.left), y: Int32(area.top), w: Int32(area.width), h: Int32(area.height))
            SDL_UpdateTexture(
                texture?.handle, &rect, bitmap.base + area.top * bitmap.stride + area.left, Int32(bitmap.stride * 4))
        }
        let corner = corner(ofPicture: bitmap.size)
        var place = SDL_Rect(x: Int32(corner.x), y: Int32(corner.y), w: Int32(bitmap.width), h: Int32(bitmap.height))
        SDL_SetRenderDrawColor(renderer, 24, 24, 27, 255)
        SDL_RenderClear(renderer)
        SDL_RenderCopy(renderer, texture?.handle, nil, &place)
        SDL_RenderPresent(renderer)
    }

    /// Waits for an event, for ever if `timeout` is nil, and gives all that have come.
    func events(waitingAtMost timeout: Double?) -> [Event] {
        var (event, events) = (SDL_Event(), [Event]())
        var hasEvent =
            SDL_WaitEventTimeout(&event, timeout.map { Int32(($0 * 1000).clamped(0, 1e9).rounded(.up)) } ?? -1) != 0
        while hasEvent {
            if let translated = translate(event) { events.append(translated) }
            hasEvent = SDL_PollEvent(&event) != 0
        }
        return events
    }

    private func locate(_ x: Int32, _ y: Int32) -> Point {
        var (width, height) = (Int32(1), Int32(1))
        SDL_GetWindowSize(window, &width, &height)
        mouse = (Point(Double(x), Double(y)) + 0.5) * pixelSize / Size(Double(max(width, 1)), Double(max(height, 1)))
        return mouse
    }

    /// SDL turns the first finger on a touch screen into a mouse.
    private func translate(_ event: SDL_Event) -> Event? {
        switch SDL_EventType(rawValue: event.type) {
        case SDL_QUIT: return .quit
        case SDL_USEREVENT: return .filesChanged
        case SDL_MOUSEMOTION: return .move(locate(event.motion.x, event.motion.y))
        case SDL_MOUSEBUTTONDOWN where event.button.button == SDL_BUTTON_LEFT:
            return .down(locate(event.button.x, event.button.y))
        case SDL_MOUSEBUTTONUP where event.button.button == SDL_BUTTON_LEFT:
            return .up(locate(event.button.x, event.button.y), isTouch: event.button.which == .max)
        case SDL_MOUSEWHEEL:
            return .wheel(mouse, by: Point(Double(event.wheel.preciseX), -Double(event.wheel.preciseY)))
        case SDL_KEYDOWN:
            let code = UInt32(truncatingIfNeeded: event.key.keysym.sym)
            let isControlled = UInt32(event.key.keysym.mod) & KMOD_CTRL.rawValue != 0
            if isControlled { return code == SDLK_q.rawValue || code == SDLK_w.rawValue ? .quit : nil }
            return (Self.keyNames.first { $0.code.rawValue == code }?.name ?? Unicode.Scalar(code).map(String.init))
                .map(Event.key)
        case SDL_RENDER_DEVICE_RESET:
            texture = nil
            return .exposed
        case SDL_WINDOWEVENT:
            let kind = SDL_WindowEventID(rawValue: UInt32(event.window.event))
            if kind == SDL_WINDOWEVENT_LEAVE { return .leave }
            return [
                SDL_WINDOWEVENT_EXPOSED, SDL_WINDOWEVENT_SIZE_CHANGED, SDL_WINDOWEVENT_SHOWN, SDL_WINDOWEVENT_RESTORED,
            ].contains(kind) ? .exposed : nil
        default: return nil
        }
    }
}
