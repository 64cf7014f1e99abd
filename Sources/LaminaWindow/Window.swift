import CSDL
import Glibc
import LaminaGraphics
import LaminaPlayground
import LaminaSystem

/// The reason why a window could not be opened or kept open.
package struct WindowFailure: Error {
    package let reason: String
}

/// An SDL window that shows a bitmap.
final class Window {
    /// A notification that another thread can post to wake the event loop.
    enum Notice: Int32 { case filesChanged, cursorMoved, wake, quit }

    enum Event {
        case input(WindowInput)
        case dropped(String)
        /// The window must be redrawn in full, because its contents were lost or its size changed.
        case exposed
        case notice(Notice)
    }

    private let window: OpaquePointer
    private let renderer: OpaquePointer
    private let watchdog: WaylandWatchdog
    private var texture: (handle: OpaquePointer, bounds: PixelRect)?
    private var mouse: Point = .zero
    private var modifiers: Modifiers = Modifiers()
    private var pinchFilter: PinchFingerFilter = PinchFingerFilter()
    private var caret: PixelRect = .zero
    private var scrollNormalizer: WaylandScrollNormalizer = WaylandScrollNormalizer()
    /// The number of SDL's window units per point. X11 has no logical points, so on a scaled desktop the window is
    /// given more pixels.
    private let zoom: Double

    /// Opens a window of `size` points, or a smaller one if that does not fit the display.
    init(title: String, size: Size, keepsAspectRatio: Bool, zoom chosenZoom: Double?) throws(WindowFailure) {
        try Self.connect()
        var usable = SDL_Rect(x: 0, y: 0, w: 1 << 14, h: 1 << 14)
        SDL_GetDisplayUsableBounds(0, &usable)
        zoom = chosenZoom ?? (Self.driver == "x11" ? X11.scale : 1)
        let availableSize = Size(Double(usable.w), Double(usable.h)) * 0.94
        let windowSize =
            keepsAspectRatio
            ? size * zoom * min((availableSize / (size * zoom)).min(), 1) : pointwiseMin(size * zoom, availableSize)
        let centered = Int32(SDL_WINDOWPOS_CENTERED_MASK)
        // The window starts hidden, because showing it waits for the compositor, and so needs the watchdog.
        let flags = SDL_WINDOW_RESIZABLE.rawValue | SDL_WINDOW_ALLOW_HIGHDPI.rawValue | SDL_WINDOW_HIDDEN.rawValue
        guard
            let window = SDL_CreateWindow(
                title, centered, centered, Int32(max(windowSize.x, 64)), Int32(max(windowSize.y, 32)), flags)
        else { throw Self.failure }
        let watchdog = WaylandWatchdog()
        watchdog.start(for: window)
        let renderer: OpaquePointer? = watchdog.watch {
            SDL_ShowWindow(window)
            return SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC.rawValue)
                ?? SDL_CreateRenderer(window, -1, 0)
        }
        guard let renderer else { throw Self.failure }
        self.watchdog = watchdog
        self.window = window
        self.renderer = renderer
        SDL_StartTextInput()
    }

    deinit {
        SDL_DestroyRenderer(renderer)
        SDL_DestroyWindow(window)
        SDL_Quit()
    }

    private static var failure: WindowFailure { WindowFailure(reason: String(cString: SDL_GetError())) }
    private static var driver: String { SDL_GetCurrentVideoDriver().map { String(cString: $0) } ?? "" }

    /// Initializes SDL with an explicit driver. By default SDL prefers X11, and with no display at all it renders
    /// offscreen and reports success.
    private static func connect() throws(WindowFailure) {
        let isChosen = Environment.value(of: "SDL_VIDEODRIVER") != nil
        if !isChosen {
            // Without these variables, the Wayland library prints an error of its own.
            let hasWayland = getenv("XDG_RUNTIME_DIR") != nil || getenv("WAYLAND_DISPLAY") != nil
            SDL_SetHintWithPriority("SDL_VIDEODRIVER", hasWayland ? "wayland,x11" : "x11", SDL_HINT_OVERRIDE)
        }
        for hint in [
            "SDL_VIDEO_ALLOW_SCREENSAVER", "SDL_MOUSE_FOCUS_CLICKTHROUGH", "SDL_TOUCH_MOUSE_EVENTS",
            "SDL_NO_SIGNAL_HANDLERS", "SDL_IME_SUPPORT_EXTENDED_TEXT",
        ] {
            SDL_SetHint(hint, "1")
        }
        SDL_SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
        guard SDL_Init(SDL_INIT_VIDEO) == 0 else {
            throw isChosen ? failure : WindowFailure(reason: "there is no Wayland or X11 display")
        }
        if driver == "x11" { X11.watchConnection() }
    }

    var isConnectionLost: Bool { watchdog.isConnectionLost(of: window) }

    /// Wakes the event loop with a notice. It can be called from any thread.
    static func post(_ notice: Notice) {
        var event = SDL_Event()
        event.type = SDL_USEREVENT.rawValue
        event.user.code = notice.rawValue
        SDL_PushEvent(&event)
    }

    func setTitle(_ title: String) { SDL_SetWindowTitle(window, title) }

    /// Tells an input method where to put its window.
    func setCaret(_ bounds: Rect) {
        let area = PixelRect(
            covering: Rect(from: bounds.minimum * zoom, to: bounds.maximum * zoom).intersection(Rect(size: size)))
        guard area != caret, !area.isEmpty else { return }
        caret = area
        var rect = SDL_Rect(x: Int32(area.left), y: Int32(area.top), w: Int32(area.width), h: Int32(area.height))
        SDL_SetTextInputRect(&rect)
    }

    var viewport: Viewport { Viewport(pixels: pixelSize, density: pixelSize.x / size.x * zoom) }

    private var size: Size {
        var width = Int32(1)
        var height = Int32(1)
        SDL_GetWindowSize(window, &width, &height)
        return Size(Double(max(width, 1)), Double(max(height, 1)))
    }

    private var pixelSize: Size {
        var width = Int32(0)
        var height = Int32(0)
        SDL_GetRendererOutputSize(renderer, &width, &height)
        return Size(Double(max(width, 1)), Double(max(height, 1)))
    }

    /// The display's refresh interval, in seconds.
    var refreshInterval: Double {
        var mode = SDL_DisplayMode()
        SDL_GetCurrentDisplayMode(max(SDL_GetWindowDisplayIndex(window), 0), &mode)
        return 1 / Double(mode.refresh_rate >= 20 ? mode.refresh_rate : 60)
    }

    var isVisible: Bool {
        SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED.rawValue | SDL_WINDOW_HIDDEN.rawValue) == 0
    }

    /// Presents a bitmap. Only `changes` are uploaded, unless the bitmap's size has changed.
    func present(_ bitmap: Bitmap, changes: [PixelRect]) throws(WindowFailure) {
        var changes = changes
        if texture?.bounds != bitmap.bounds {
            if let texture { SDL_DestroyTexture(texture.handle) }
            guard
                let handle = SDL_CreateTexture(
                    renderer, SDL_PIXELFORMAT_ABGR8888.rawValue, Int32(SDL_TEXTUREACCESS_STREAMING.rawValue),
                    Int32(bitmap.width), Int32(bitmap.height))
            else { throw Self.failure }
            texture = (handle, bitmap.bounds)
            changes = [bitmap.bounds]
        }
        for area in changes.count > 24 ? [changes.reduce(.zero) { $0.union($1) }] : changes {
            var rect = SDL_Rect(x: Int32(area.left), y: Int32(area.top), w: Int32(area.width), h: Int32(area.height))
            SDL_UpdateTexture(
                texture?.handle, &rect, bitmap.base + area.top * bitmap.stride + area.left, Int32(bitmap.stride * 4))
        }
        watchdog.watch {
            SDL_RenderCopy(renderer, texture?.handle, nil, nil)
            SDL_RenderPresent(renderer)
        }
    }

    /// Waits for an event, indefinitely if `timeout` is nil, and returns all pending events.
    func events(waitingAtMost timeout: Double?) -> [Event] {
        var event = SDL_Event()
        var events = [Event]()
        let milliseconds = timeout.map { Int32(($0 * 1000).clamped(0, 1e9).rounded(.up)) } ?? -1
        var hasEvent = watchdog.watch { SDL_WaitEventTimeout(&event, milliseconds) != 0 }
        while hasEvent {
            if let changed = updateModifiers(at: event) { events.append(.input(.modifiers(changed))) }
            if let translated = translate(event) { events.append(translated) }
            hasEvent = watchdog.watch { SDL_PollEvent(&event) != 0 }
        }
        return events
    }

    /// Returns the modifiers as they were at a key event, which may be some time ago, if they have changed. SDL
    /// releases all keys when the window loses the focus.
    private func updateModifiers(at event: SDL_Event) -> Modifiers? {
        guard event.type == SDL_KEYDOWN.rawValue || event.type == SDL_KEYUP.rawValue,
            Modifiers(event.key.keysym.mod) != modifiers
        else { return nil }
        modifiers = Modifiers(event.key.keysym.mod)
        return modifiers
    }

    /// Translates a touch-screen event. A touchpad's fingers are ignored, as they have no position in the window.
    private func translate(_ touch: SDL_TouchFingerEvent) -> Event? {
        guard SDL_GetTouchDeviceType(touch.touchId) == SDL_TOUCH_DEVICE_DIRECT else { return nil }
        let position = Point(Double(touch.x), Double(touch.y)) * size / zoom
        return pinchFilter.move(touch.fingerId, to: touch.type == SDL_FINGERUP.rawValue ? nil : position).map {
            .input(.fingers($0))
        }
    }

    private func updateMouse(_ x: Int32, _ y: Int32) -> Point {
        mouse = (Point(Double(x), Double(y)) + 0.5) / zoom
        return mouse
    }

    /// Dequeues the text typed by the key that was just pressed, which SDL queues directly after the key event.
    private func takeText() -> String {
        var next = SDL_Event()
        let text = SDL_TEXTINPUT.rawValue
        guard SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN.rawValue, text) == 1, next.type == text else {
            return ""
        }
        SDL_PeepEvents(&next, 1, SDL_GETEVENT, text, text)
        return next.text.string
    }

    private func translate(_ key: Keystroke) -> Event {
        key.isControlDown && key.names.contains { $0 == "q" || $0 == "w" } ? .notice(.quit) : .input(.key(key))
    }

    private func translate(_ wheel: SDL_MouseWheelEvent) -> Event {
        let amount = Point(Double(wheel.preciseX), -Double(wheel.preciseY))
        guard Self.driver == "wayland" else { return .input(.wheel(mouse, by: amount)) }
        return .input(.wheel(mouse, by: scrollNormalizer.notches(for: amount, clock: Double(wheel.timestamp) / 1000)))
    }

    /// Translates an SDL event. SDL also reports the first finger on a touch screen as the mouse.
    private func translate(_ event: SDL_Event) -> Event? {
        switch SDL_EventType(rawValue: event.type) {
        case SDL_QUIT: return .notice(.quit)
        case SDL_USEREVENT: return Notice(rawValue: event.user.code).map(Event.notice)
        case SDL_MOUSEMOTION: return .input(.move(updateMouse(event.motion.x, event.motion.y)))
        case SDL_MOUSEBUTTONDOWN where event.button.button == SDL_BUTTON_LEFT:
            let isShifted = SDL_GetModState().rawValue & KMOD_SHIFT.rawValue != 0
            return .input(.down(updateMouse(event.button.x, event.button.y), isShifted: isShifted))
        case SDL_MOUSEBUTTONUP where event.button.button == SDL_BUTTON_LEFT:
            return .input(.up(updateMouse(event.button.x, event.button.y), isTouch: event.button.which == .max))
        case SDL_MOUSEBUTTONDOWN where event.button.button == SDL_BUTTON_RIGHT:
            return .input(.rightClick(updateMouse(event.button.x, event.button.y)))
        case SDL_MOUSEWHEEL: return translate(event.wheel)
        case SDL_KEYDOWN: return translate(Keystroke(event.key, typing: takeText()))
        case SDL_TEXTINPUT: return translate(Keystroke(typing: event.text.string))
        case SDL_TEXTEDITING:
            return .input(
                .composing(
                    withUnsafeBytes(of: event.edit.text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }))
        case SDL_TEXTEDITING_EXT:
            defer { SDL_free(event.editExt.text) }
            return event.editExt.text.map { .input(.composing(String(cString: $0))) }
        case SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP: return translate(event.tfinger)
        case SDL_DROPFILE:
            defer { SDL_free(event.drop.file) }
            return event.drop.file.map { .dropped(String(cString: $0)) }
        case SDL_RENDER_DEVICE_RESET:
            texture = nil
            return .exposed
        case SDL_WINDOWEVENT:
            let kind = SDL_WindowEventID(rawValue: UInt32(event.window.event))
            if kind == SDL_WINDOWEVENT_LEAVE { return .input(.leave) }
            return [
                SDL_WINDOWEVENT_EXPOSED, SDL_WINDOWEVENT_SIZE_CHANGED, SDL_WINDOWEVENT_SHOWN, SDL_WINDOWEVENT_RESTORED,
            ].contains(kind) ? .exposed : nil
        default: return nil
        }
    }
}
