import CSDL
import Dispatch
import Glibc
import LaminaSystem

/// Watches the connection to a Wayland compositor. If that ends while SDL shows a window, SDL waits for its
/// answer for ever, at full load, so another thread has to end the program.
final class WaylandWatchdog: Sendable {
    private struct State {
        /// The number of calls into SDL that have begun.
        var callCount: Int = 0
        var isInCall: Bool = false
        var hasHungUp: Bool = false
    }

    /// The time, in seconds, that a call has to return once the compositor has gone.
    private static let timeout: UInt32 = 1

    private let state: Lock<State> = Lock(State())

    /// Calls a function of the Wayland library on a window's display. The library is loaded with `dlopen`, so that X11
    /// does not need it. Returns nil on another kind of display.
    private static func query(_ name: String, of window: OpaquePointer) -> Int32? {
        var information = SDL_SysWMinfo()
        SDL_GetVersion(&information.version)
        guard SDL_GetWindowWMInfo(window, &information) == SDL_TRUE, information.subsystem == SDL_SYSWM_WAYLAND,
            let symbol = dlopen("libwayland-client.so.0", RTLD_LAZY).flatMap({ dlsym($0, name) })
        else { return nil }
        let function = unsafeBitCast(symbol, to: (@convention(c) (OpaquePointer?) -> Int32).self)
        return function(information.info.wl.display)
    }

    /// Begins to watch a window's connection. It does nothing unless the window is on Wayland.
    func start(for window: OpaquePointer) {
        guard let socket = Self.query("wl_display_get_fd", of: window) else { return }
        DispatchQueue(label: "wayland watchdog").async { [self] in
            guard Self.waitForHangUp(of: socket) else { return }
            state.withLock { $0.hasHungUp = true }
            Window.post(.quit)
            exitOnceACallIsStuck()
        }
    }

    /// Returns true if the connection has broken, which SDL reports only as a request to quit.
    func isConnectionLost(of window: OpaquePointer) -> Bool {
        let error = Self.query("wl_display_get_error", of: window) ?? 0
        return error != 0 || state.withLock { $0.hasHungUp }
    }

    /// Makes a call into SDL that may wait for the compositor.
    func watch<Result>(_ call: () -> Result) -> Result {
        state.withLock { state in
            state.callCount += 1
            state.isInCall = true
        }
        defer { state.withLock { $0.isInCall = false } }
        return call()
    }

    /// Blocks until the other end closes the socket. Returns false if this end has closed it.
    private static func waitForHangUp(of socket: Int32) -> Bool {
        // A hang-up is always reported, so no event is asked for, and SDL's messages do not wake this thread.
        var request = pollfd(fd: socket, events: 0, revents: 0)
        while poll(&request, 1, -1) < 0, errno == EINTR {}
        return request.revents & Int16(POLLHUP | POLLERR) != 0
    }

    private func exitOnceACallIsStuck() {
        while true {
            let callCount = state.withLock { $0.callCount }
            sleep(Self.timeout)
            // The lock stays held, so the window's thread cannot go on while this one saves the user's work.
            state.withLock { state in
                if state.isInCall, state.callCount == callCount { DisplayLossHandler.exit() }
            }
        }
    }
}
