internal import CSockets
import Dispatch
import Glibc
import LaminaSystem
import LaminaWebPage
import Synchronization

/// Serves the web page and its WebSockets through libwebsockets, on a dedicated thread. Only that thread accesses
/// `assemblers`.
final class WebServer: @unchecked Sendable {
    private static let library: lamina_sockets? = lamina_load_sockets()?.pointee
    /// The response headers. The content security policy lets the page run its inline script and style and open its
    /// WebSocket, and nothing else.
    private static let headers: [String] = [
        "Content-Type: text/html; charset=utf-8", "Connection: close", "Cache-Control: no-store",
        "Referrer-Policy: no-referrer", "X-Content-Type-Options: nosniff",
        "Content-Security-Policy: default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
            + "img-src data:; connect-src 'self' ws:; frame-ancestors 'none'",
    ]

    private(set) var port: Int = 0
    private let api: lamina_sockets
    private let authorizer: RequestAuthorizer
    private let messageQueue: MessageQueue
    private var context: OpaquePointer?
    /// The protocol table, terminated by an empty entry. It is allocated on the heap because the library keeps pointers
    /// into it.
    private let protocols: UnsafeMutablePointer<lws_protocols> = .allocate(capacity: 2)
    private var assemblers: [OpaquePointer: MessageAssembler] = [:]
    private var lastViewerID: Int = 0
    private let isStopping: Atomic<Bool> = Atomic(false)
    private let hasStopped: DispatchSemaphore = DispatchSemaphore(value: 0)

    /// Starts listening and launches the server's thread. Port 0 picks a free port.
    init(port: Int, isLoopbackOnly: Bool, authorizer: RequestAuthorizer, messageQueue: MessageQueue)
        throws(SystemFailure)
    {
        guard let api = Self.library else { throw SystemFailure("serving needs libwebsockets, which is missing") }
        self.api = api
        self.authorizer = authorizer
        self.messageQueue = messageQueue
        protocols.initialize(repeating: lws_protocols(), count: 2)
        protocols[0].name = Self.cString("lamina")
        protocols[0].user = Unmanaged.passUnretained(self).toOpaque()
        protocols[0].rx_buffer_size = 2 * ServingLimits.maxMessageSize
        protocols[0].tx_packet_size = 1 << 22
        protocols[0].callback = { socket, reason, _, data, count in
            guard let socket, WebServer.handledReasons.contains(reason.rawValue),
                let user = WebServer.library?.get_protocol(socket)?.pointee.user
            else { return 0 }
            let server = Unmanaged<WebServer>.fromOpaque(user).takeUnretainedValue()
            return server.handle(
                reason, on: socket, UnsafeRawBufferPointer(start: data, count: data == nil ? 0 : count)) ? 0 : -1
        }
        try listen(on: port, isLoopbackOnly: isLoopbackOnly)
        DispatchQueue(label: "server", qos: .userInteractive).async { [self] in
            while !isStopping.load(ordering: .acquiring), api.service(context, 0) >= 0 {}
            hasStopped.signal()
        }
    }

    deinit { protocols.deallocate() }

    private static func cString(_ text: StaticString) -> UnsafePointer<CChar> {
        UnsafeRawPointer(text.utf8Start).assumingMemoryBound(to: CChar.self)
    }

    private func listen(on requestedPort: Int, isLoopbackOnly: Bool) throws(SystemFailure) {
        var settings = lws_context_creation_info()
        let (withoutIPv6, explicitHosts, failsUnlessBound): (UInt64, UInt64, UInt64) = (1 << 5, 1 << 13, 1 << 30)
        settings.options = withoutIPv6 | explicitHosts | failsUnlessBound
        settings.port = Int32(requestedPort)
        settings.iface = isLoopbackOnly ? Self.cString("127.0.0.1") : nil
        settings.protocols = UnsafePointer(protocols)
        // An ID with all bits set tells the library not to change user. The fields are signed in older versions and
        // unsigned in newer ones.
        settings.uid = ~0
        settings.gid = ~0
        settings.fd_limit_per_thread = UInt32(ServingLimits.maxConnections)
        settings.timeout_secs = 5
        settings.timeout_secs_ah_idle = 5
        // Allow large headers: a browser also sends the cookies of every other server on this computer.
        settings.max_http_header_data = 32_000
        api.set_log_level(0, nil)
        context = api.create_context(&settings)
        guard context != nil else { throw SystemFailure("the server cannot start: \(Files.lastError)") }
        guard let host = api.create_vhost(context, &settings) else {
            api.context_destroy(context)
            throw SystemFailure("port \(requestedPort) is taken, or is not open to this user")
        }
        port = Int(api.get_vhost_listen_port(host))
    }

    /// Wakes the server's thread so that it sends the queued messages.
    func flush() { api.cancel_service(context) }

    func stop() {
        isStopping.store(true, ordering: .releasing)
        flush()
        hasStopped.wait()
        api.context_destroy(context)
    }

    // MARK: On the server's thread

    private static let handledReasons: Set<UInt32> = Set(
        [
            LWS_CALLBACK_HTTP, LWS_CALLBACK_HTTP_CONFIRM_UPGRADE, LWS_CALLBACK_ESTABLISHED, LWS_CALLBACK_RECEIVE,
            LWS_CALLBACK_SERVER_WRITEABLE, LWS_CALLBACK_CLOSED, LWS_CALLBACK_EVENT_WAIT_CANCELLED,
        ].map(\.rawValue))

    /// Handles a libwebsockets callback. Returns false to close the connection.
    private func handle(_ reason: lws_callback_reasons, on socket: OpaquePointer, _ data: UnsafeRawBufferPointer)
        -> Bool
    {
        switch reason {
        case LWS_CALLBACK_HTTP: return respond(socket, isWebSocketUpgrade: false)
        case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
            return header(WSI_TOKEN_UPGRADE, of: socket)?.lowercased() == "websocket"
                && respond(socket, isWebSocketUpgrade: true)
        case LWS_CALLBACK_ESTABLISHED:
            guard assemblers.count < ServingLimits.maxViewers else { return closeConnection(socket, for: .full) }
            lastViewerID += 1
            assemblers[socket] = MessageAssembler(viewer: lastViewerID)
            messageQueue.deliver(.opened, from: lastViewerID)
            api.set_timeout(socket, PENDING_TIMEOUT_USER_OK, Int32(ServingLimits.idleTimeout))
        case LWS_CALLBACK_RECEIVE: return receive(data, on: socket)
        case LWS_CALLBACK_SERVER_WRITEABLE: return sendNext(on: socket)
        case LWS_CALLBACK_CLOSED:
            if let assembler = assemblers.removeValue(forKey: socket) {
                messageQueue.deliver(.closed, from: assembler.viewer)
            }
        default:
            for (socket, assembler) in assemblers where messageQueue.hasOutgoing(for: assembler.viewer) {
                _ = api.callback_on_writable(socket)
            }
        }
        return true
    }

    private func header(_ name: lws_token_indexes, of socket: OpaquePointer) -> String? {
        let length = api.hdr_total_length(socket, name)
        var bytes = [UInt8](repeating: 0, count: Int(max(length, 0)) + 1)
        guard length > 0, api.hdr_copy(socket, &bytes, length + 1, name) > 0 else { return nil }
        return String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self)
    }

    /// Authorizes a request and sends the page or an error. Returns true only for an accepted WebSocket upgrade.
    private func respond(_ socket: OpaquePointer, isWebSocketUpgrade: Bool) -> Bool {
        let path = header(WSI_TOKEN_GET_URI, of: socket)
        var request = RequestAuthorizer.Request(
            path: path ?? authorizer.path, host: header(WSI_TOKEN_HOST, of: socket),
            origin: header(WSI_TOKEN_ORIGIN, of: socket),
            isWebSocketUpgrade: isWebSocketUpgrade)
        request.isGet = path != nil
        let status = authorizer.status(on: request)
        if status == .admitted, isWebSocketUpgrade { return true }
        let body = status == .admitted ? WebPage.served : Array((status.rawValue + "\n").utf8)
        let head = ["HTTP/1.1 \(status.rawValue)", "Content-Length: \(body.count)"] + Self.headers + ["", ""]
        _ = write(Array(head.joined(separator: "\r\n").utf8) + body, as: LWS_WRITE_HTTP_FINAL, to: socket)
        return false
    }

    private func receive(_ data: UnsafeRawBufferPointer, on socket: OpaquePointer) -> Bool {
        guard let viewer = assemblers[socket]?.viewer else { return false }
        do throws(CloseCode) {
            guard let message = try assemblers[socket]?.append(data, isLast: api.is_final_fragment(socket) != 0) else {
                return true
            }
            api.set_timeout(socket, PENDING_TIMEOUT_USER_OK, Int32(ServingLimits.idleTimeout))
            guard case .ping = message else {
                messageQueue.deliver(.message(message), from: viewer)
                return true
            }
            if !messageQueue.hasOutgoing(for: viewer) { messageQueue.post(.text("{}"), to: viewer) }
            return api.callback_on_writable(socket) >= 0
        } catch {
            return closeConnection(socket, for: error)
        }
    }

    private func closeConnection(_ socket: OpaquePointer, for code: CloseCode) -> Bool {
        var reason = Array(code.reason.utf8)
        api.close_reason(socket, lws_close_status(rawValue: code.rawValue), &reason, reason.count)
        return false
    }

    private func sendNext(on socket: OpaquePointer) -> Bool {
        guard let viewer = assemblers[socket]?.viewer, let message = messageQueue.takeOutgoing(for: viewer) else {
            return true
        }
        if messageQueue.hasOutgoing(for: viewer) { _ = api.callback_on_writable(socket) }
        switch message {
        case .text(let text): return write(Array(text.utf8), as: LWS_WRITE_TEXT, to: socket)
        case .bytes(let bytes): return write(bytes, as: LWS_WRITE_BINARY, to: socket)
        }
    }

    /// Writes a message and returns false on failure. The library buffers whatever the network cannot accept yet.
    private func write(_ bytes: [UInt8], as kind: lws_write_protocol, to socket: OpaquePointer) -> Bool {
        let padding = Int(lamina_socket_padding)
        var padded = [UInt8](repeating: 0, count: padding) + bytes
        return padded.withUnsafeMutableBufferPointer {
            api.write(socket, $0.baseAddress?.advanced(by: padding), bytes.count, kind)
        } >= 0
    }
}
