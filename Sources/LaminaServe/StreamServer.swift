import LaminaCompositor
import LaminaGraphics
import LaminaSystem

/// Streams a scene's frames to browsers and collects their input. It does not read a clock: each `clock` argument is
/// the current time in seconds.
package final class StreamServer {
    package struct Settings: Sendable {
        /// The port to listen on. If nil, the default port is used, or any free port if that one is taken.
        package var port: Int?
        /// True to accept connections from the local network; false to listen on the loopback interface only.
        package var isOnNetwork: Bool

        package init(port: Int? = nil, isOnNetwork: Bool = false) {
            self.port = port
            self.isOnNetwork = isOnNetwork
        }
    }

    /// Something that happened in a browser. Each browser is identified by its viewer number.
    package enum Event {
        /// A browser has connected, or its display has changed.
        case display(ClientDisplay)
        case input(ClientMessage.InputEvent, viewer: Int)
        case disconnected(viewer: Int)
    }

    /// The content of one frame, which is the same for all browsers.
    package struct FrameContent {
        package var size: Size
        package var root: Layer
        package var background: PremultipliedColor
        /// Status fields that are sent to the web page unchanged.
        package var status: [(String, JSON)]

        package init(size: Size, root: Layer, background: PremultipliedColor, status: [(String, JSON)]) {
            self.size = size
            self.root = root
            self.background = background
            self.status = status
        }
    }

    /// The state of one connected browser.
    private struct Viewer {
        var display: ClientDisplay
        let stream: ClientStream
        var lastSentStatus: JSON?
        var isWarmedUp: Bool = false
    }

    private static let defaultPort: Int = 5264

    package let isOnNetwork: Bool
    /// The URLs at which the scene is served, with the one most likely to work first.
    package let urls: [String]
    private let server: WebServer?
    private let messageQueue: MessageQueue
    private let options: Compositor.Options
    private var viewers: [Int: Viewer] = [:]

    /// Starts the server. `wake` is called on another thread when `takeEvents` has something to return.
    package init(
        _ settings: Settings, scenePath: String, options: Compositor.Options, wake: @escaping @Sendable () -> Void
    ) throws(SystemFailure) {
        let isOnNetwork = settings.isOnNetwork
        let addresses = isOnNetwork ? LocalNetwork.addresses : ["127.0.0.1"]
        guard !addresses.isEmpty else { throw SystemFailure("this computer is on no network that a phone could reach") }
        let messageQueue = MessageQueue(wake: wake)
        func start(on port: Int) throws(SystemFailure) -> (WebServer, RequestAuthorizer) {
            let authorizer = RequestAuthorizer(
                secret: isOnNetwork ? LocalNetwork.secret(forScene: scenePath, port: port) : nil
            ) {
                RequestAuthorizer.loopbackNames + (isOnNetwork ? LocalNetwork.addresses : [])
            }
            return (
                try WebServer(
                    port: port, isLoopbackOnly: !isOnNetwork, authorizer: authorizer, messageQueue: messageQueue),
                authorizer
            )
        }
        let onDefaultPort = settings.port == nil ? try? start(on: Self.defaultPort) : nil
        let (server, authorizer) = if let onDefaultPort { onDefaultPort } else { try start(on: settings.port ?? 0) }
        self.isOnNetwork = isOnNetwork
        self.server = server
        self.messageQueue = messageQueue
        self.options = options
        urls = addresses.map { "http://\($0):\(server.port)\(authorizer.path)" }
    }

    /// Creates a server that opens no socket and only gets the messages passed to `receive`.
    package init(options: Compositor.Options) {
        isOnNetwork = false
        urls = []
        server = nil
        messageQueue = MessageQueue {}
        self.options = options
    }

    deinit { server?.stop() }

    package func receive(_ message: ClientMessage, from viewer: Int) {
        messageQueue.deliver(.message(message), from: viewer)
    }

    package var viewerCount: Int { viewers.count }
    package var hasPhone: Bool { viewers.values.contains { $0.display.kind == .phone } }
    /// The clock time at which `send` next has work to do, or nil if nothing is pending.
    package var nextDeadline: Double? { viewers.values.compactMap(\.stream.nextDeadline).min() }

    package func requestFrame(at clock: Double) {
        for viewer in viewers.values { viewer.stream.requestFrame(at: clock) }
    }

    /// Processes the messages received since the last call and returns the events that the caller must handle.
    package func takeEvents(clock: Double) -> [Event] {
        messageQueue.takeIncoming().compactMap { viewerID, arrival in
            switch arrival {
            case .closed: return viewers.removeValue(forKey: viewerID).map { _ in .disconnected(viewer: viewerID) }
            case .message(.display(let display)):
                viewers[viewerID, default: Viewer(display: display, stream: ClientStream(options: options))].display =
                    display
                return .display(display)
            case .message(.input(let input)):
                viewers[viewerID]?.stream.expediteNextFrame()
                return viewers[viewerID] == nil ? nil : .input(input, viewer: viewerID)
            case .message(.frameDisplayed): viewers[viewerID]?.stream.acknowledgePacket(clock: clock)
            case .opened, .message(.ping): break
            }
            return nil
        }
    }

    /// Sends each browser the update that is due, if any. `content` is called only if some browser is ready for a
    /// frame. `warmUp` is called once with each new browser's compositor, after its first frame has been sent.
    package func send(clock: Double, content: () -> FrameContent, warmUp: (Compositor, RenderScene) -> Void) {
        let ready = viewers.filter { $1.stream.beginFrame(clock: clock) }.keys
        let content = ready.isEmpty ? nil : content()
        var needingWarmUp: [(ClientStream, RenderScene)] = []
        for (viewerID, viewer) in viewers
        where ready.contains(viewerID) || viewer.stream.refinementDue ?? .infinity <= clock {
            let renderScene =
                ready.contains(viewerID) ? content.map { prepare(viewerID, for: $0, on: viewer.display) } : nil
            if let bytes = viewer.stream.packet(showing: renderScene, clock: clock) {
                messageQueue.post(.bytes(bytes), to: viewerID)
            }
            server?.flush()
            guard let renderScene, !viewer.isWarmedUp else { continue }
            viewers[viewerID]?.isWarmedUp = true
            needingWarmUp.append((viewer.stream, renderScene))
        }
        for (stream, renderScene) in needingWarmUp { stream.warmUp { warmUp($0, renderScene) } }
    }

    /// Sends the viewer its status if that has changed, and returns the frame scaled for its display.
    private func prepare(_ viewerID: Int, for content: FrameContent, on display: ClientDisplay) -> RenderScene {
        let size = JSON.list([.number(content.size.x), .number(content.size.y)])
        let status = JSON([("size", size), ("zoom", .number(display.zoom(for: content.size)))] + content.status)
        if viewers[viewerID]?.lastSentStatus != status {
            messageQueue.post(.text(status.serialized(levels: 0)), to: viewerID)
        }
        viewers[viewerID]?.lastSentStatus = status
        let scale = display.scale(for: content.size)
        let pixels = pointwiseMax((content.size * scale).rounded(.toNearestOrAwayFromZero), .one)
        return RenderScene(
            root: content.root, background: content.background, transform: Transform(scale: Size(repeating: scale)),
            width: Int(pixels.x), height: Int(pixels.y))
    }
}
