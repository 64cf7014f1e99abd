import LaminaCompositor
import LaminaGraphics
import LaminaSystem

/// Shows a scene in browsers, and passes on what is done there. It is told the time, in seconds.
package final class Broadcast {
    package struct Settings: Sendable {
        /// Unless given, the usual one if that is free.
        package var port: Int?
        package var isOnNetwork: Bool

        package init(port: Int? = nil, isOnNetwork: Bool = false) {
            self.port = port
            self.isOnNetwork = isOnNetwork
        }
    }

    package enum Event {
        /// A browser has come, or its screen has changed.
        case screen(Screen)
        case deed(PageMessage.Deed, viewer: Int)
        case left(viewer: Int)
    }

    /// What all browsers are shown.
    package struct Showing {
        package var size: Size
        package var root: Layer
        package var background: PremultipliedColor
        /// Goes to the page as it is.
        package var facts: [(String, JSON)]

        package init(size: Size, root: Layer, background: PremultipliedColor, facts: [(String, JSON)]) {
            self.size = size
            self.root = root
            self.background = background
            self.facts = facts
        }
    }

    private struct Viewer {
        var screen: Screen
        let feed: Feed
        var told: JSON?
        var isWarm: Bool = false
    }

    private static let usualPort: Int = 5264

    package let isOnNetwork: Bool
    /// The likeliest to work comes first.
    package let urls: [String]
    private let server: WebServer?
    private let mailroom: Mailroom
    private let options: Compositor.Options
    private var viewers: [Int: Viewer] = [:]

    /// `wake` is called, on another thread, when there are events to take.
    package init(
        _ settings: Settings, scenePath: String, options: Compositor.Options, wake: @escaping @Sendable () -> Void
    ) throws(SystemFailure) {
        let isOnNetwork = settings.isOnNetwork
        let addresses = isOnNetwork ? LocalNetwork.addresses : ["127.0.0.1"]
        guard !addresses.isEmpty else { throw SystemFailure("this computer is on no network that a phone could reach") }
        let mailroom = Mailroom(wake: wake)
        func start(on port: Int) throws(SystemFailure) -> (WebServer, Gate) {
            let gate = Gate(secret: isOnNetwork ? LocalNetwork.secret(forScene: scenePath, port: port) : nil) {
                Gate.loopbackNames + (isOnNetwork ? LocalNetwork.addresses : [])
            }
            return (try WebServer(port: port, isLoopbackOnly: !isOnNetwork, gate: gate, mailroom: mailroom), gate)
        }
        let usual = settings.port == nil ? try? start(on: Self.usualPort) : nil
        let (server, gate) = if let usual { usual } else { try start(on: settings.port ?? 0) }
        self.isOnNetwork = isOnNetwork
        self.server = server
        self.mailroom = mailroom
        self.options = options
        urls = addresses.map { "http://\($0):\(server.port)\(gate.path)" }
    }

    /// One that listens nowhere, and hears only what `receive` is given.
    package init(options: Compositor.Options) {
        isOnNetwork = false
        urls = []
        server = nil
        mailroom = Mailroom {}
        self.options = options
    }

    deinit { server?.stop() }

    package func receive(_ message: PageMessage, from viewer: Int) { mailroom.deliver(.message(message), from: viewer) }

    package var viewerCount: Int { viewers.count }
    package var hasPhone: Bool { viewers.values.contains { $0.screen.kind == .phone } }
    /// When `send` next has something to do.
    package var due: Double? { viewers.values.compactMap(\.feed.due).min() }

    package func requestFrame(at clock: Double) { for viewer in viewers.values { viewer.feed.requestFrame(at: clock) } }

    package func takeEvents(clock: Double) -> [Event] {
        mailroom.takeArrivals().compactMap { number, arrival in
            switch arrival {
            case .closed: return viewers.removeValue(forKey: number).map { _ in .left(viewer: number) }
            case .message(.screen(let screen)):
                viewers[number, default: Viewer(screen: screen, feed: Feed(options: options))].screen = screen
                return .screen(screen)
            case .message(.deed(let deed)):
                viewers[number]?.feed.hurry()
                return viewers[number] == nil ? nil : .deed(deed, viewer: number)
            case .message(.shown): viewers[number]?.feed.noteShown(clock: clock)
            case .opened, .message(.ping): break
            }
            return nil
        }
    }

    /// `showing` is asked if a browser is ready for a frame. `warmUp` is given each new browser's compositor, once its
    /// first frame is on its way.
    package func send(clock: Double, showing: () -> Showing, warmUp: (Compositor, Stage) -> Void) {
        let ready = viewers.filter { $1.feed.beginFrame(clock: clock) }.keys
        let showing = ready.isEmpty ? nil : showing()
        var cold: [(Feed, Stage)] = []
        for (number, viewer) in viewers where ready.contains(number) || viewer.feed.exactDue ?? .infinity <= clock {
            let stage = ready.contains(number) ? showing.map { prepare(number, for: $0, on: viewer.screen) } : nil
            if let bytes = viewer.feed.packet(showing: stage, clock: clock) { mailroom.post(.bytes(bytes), to: number) }
            server?.flush()
            guard let stage, !viewer.isWarm else { continue }
            viewers[number]?.isWarm = true
            cold.append((viewer.feed, stage))
        }
        for (feed, stage) in cold { feed.warmUp { warmUp($0, stage) } }
    }

    private func prepare(_ number: Int, for showing: Showing, on screen: Screen) -> Stage {
        let size = JSON.list([.number(showing.size.x), .number(showing.size.y)])
        let facts = JSON([("size", size), ("zoom", .number(screen.zoom(for: showing.size)))] + showing.facts)
        if viewers[number]?.told != facts { mailroom.post(.text(facts.spelled(levels: 0)), to: number) }
        viewers[number]?.told = facts
        let scale = screen.scale(for: showing.size)
        let pixels = pointwiseMax((showing.size * scale).rounded(.toNearestOrAwayFromZero), .one)
        return Stage(
            root: showing.root, background: showing.background, transform: Transform(scale: Size(repeating: scale)),
            width: Int(pixels.x), height: Int(pixels.y))
    }
}
