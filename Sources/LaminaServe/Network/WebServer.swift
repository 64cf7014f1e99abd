internal import CSockets
import Dispatch
import Glibc
import LaminaSystem
import Synchronization

/// Serves the page and its sockets through libwebsockets, on a thread of its own. Only that thread touches `inlets`.
final class WebServer: @unchecked Sendable {
    private static let library: lamina_sockets? = lamina_load_sockets()?.pointee
    /// The page runs its own script and style, reaches its own socket, and can do nothing else.
    private static let headers: [String] = [
        "Content-Type: text/html; charset=utf-8", "Connection: close", "Cache-Control: no-store",
        "Referrer-Policy: no-referrer", "X-Content-Type-Options: nosniff",
        "Content-Security-Policy: default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
            + "img-src data:; connect-src 'self' ws:; frame-ancestors 'none'",
    ]

    private(set) var port: Int = 0
    private let calls: lamina_sockets
    private let gate: Gate
    private let mailroom: Mailroom
    private var context: OpaquePointer?
    /// The library keeps pointers to these. The list of protocols ends with an empty one.
    private let protocols: UnsafeMutablePointer<lws_protocols> = .allocate(capacity: 2)
    private var inlets: [OpaquePointer: Inlet] = [:]
    private var viewerCount: Int = 0
    private let isStopping: Atomic<Bool> = Atomic(false)
    private let hasStopped: DispatchSemaphore = DispatchSemaphore(value: 0)

    /// Port 0 picks a free one.
    init(port: Int, isLoopbackOnly: Bool, gate: Gate, mailroom: Mailroom) throws(SystemFailure) {
        guard let calls = Self.library else { throw SystemFailure("serving needs libwebsockets, which is missing") }
        self.calls = calls
        self.gate = gate
        self.mailroom = mailroom
        protocols.initialize(repeating: lws_protocols(), count: 2)
        protocols[0].name = Self.constant("lamina")
        protocols[0].user = Unmanaged.passUnretained(self).toOpaque()
        protocols[0].rx_buffer_size = 2 * ServingLimits.messageSize
        protocols[0].tx_packet_size = 1 << 22
        protocols[0].callback = { socket, reason, _, data, count in
            guard let socket, WebServer.reasons.contains(reason.rawValue),
                let user = WebServer.library?.get_protocol(socket)?.pointee.user
            else { return 0 }
            let server = Unmanaged<WebServer>.fromOpaque(user).takeUnretainedValue()
            return server.handle(
                reason, on: socket, UnsafeRawBufferPointer(start: data, count: data == nil ? 0 : count)) ? 0 : -1
        }
        try listen(on: port, isLoopbackOnly: isLoopbackOnly)
        DispatchQueue(label: "server", qos: .userInteractive).async { [self] in
            while !isStopping.load(ordering: .acquiring), calls.service(context, 0) >= 0 {}
            hasStopped.signal()
        }
    }

    deinit { protocols.deallocate() }

    private static func constant(_ text: StaticString) -> UnsafePointer<CChar> {
        UnsafeRawPointer(text.utf8Start).assumingMemoryBound(to: CChar.self)
    }

    private func listen(on wanted: Int, isLoopbackOnly: Bool) throws(SystemFailure) {
        var settings = lws_context_creation_info()
        let (withoutIPv6, explicitHosts, failsUnlessBound): (UInt64, UInt64, UInt64) = (1 << 5, 1 << 13, 1 << 30)
        settings.options = withoutIPv6 | explicitHosts | failsUnlessBound
        settings.port = Int32(wanted)
        settings.iface = isLoopbackOnly ? Self.constant("127.0.0.1") : nil
        settings.protocols = UnsafePointer(protocols)
        // All bits set mean "stay this user". The fields are signed in older versions, and unsigned in newer ones.
        settings.uid = ~0
        settings.gid = ~0
        settings.fd_limit_per_thread = UInt32(ServingLimits.connections)
        settings.timeout_secs = 5
        settings.timeout_secs_ah_idle = 5
        // A browser sends the cookies of every other server on this computer too.
        settings.max_http_header_data = 32_000
        calls.set_log_level(0, nil)
        context = calls.create_context(&settings)
        guard context != nil else { throw SystemFailure("the server cannot start: \(Files.lastError)") }
        guard let host = calls.create_vhost(context, &settings) else {
            calls.context_destroy(context)
            throw SystemFailure("port \(wanted) is taken, or is not open to this user")
        }
        port = Int(calls.get_vhost_listen_port(host))
    }

    /// Has what was posted sent.
    func flush() { calls.cancel_service(context) }

    func stop() {
        isStopping.store(true, ordering: .releasing)
        flush()
        hasStopped.wait()
        calls.context_destroy(context)
    }

    // MARK: On the server's thread

    private static let reasons: Set<UInt32> = Set(
        [
            LWS_CALLBACK_HTTP, LWS_CALLBACK_HTTP_CONFIRM_UPGRADE, LWS_CALLBACK_ESTABLISHED, LWS_CALLBACK_RECEIVE,
            LWS_CALLBACK_SERVER_WRITEABLE, LWS_CALLBACK_CLOSED, LWS_CALLBACK_EVENT_WAIT_CANCELLED,
        ].map(\.rawValue))

    /// Says whether the connection stays open.
    private func handle(_ reason: lws_callback_reasons, on socket: OpaquePointer, _ data: UnsafeRawBufferPointer)
        -> Bool
    {
        switch reason {
        case LWS_CALLBACK_HTTP: return answer(socket, wantsSocket: false)
        case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
            return header(WSI_TOKEN_UPGRADE, of: socket)?.lowercased() == "websocket"
                && answer(socket, wantsSocket: true)
        case LWS_CALLBACK_ESTABLISHED:
            guard inlets.count < ServingLimits.viewers else { return dismiss(socket, for: .full) }
            viewerCount += 1
            inlets[socket] = Inlet(viewer: viewerCount)
            mailroom.deliver(.opened, from: viewerCount)
            calls.set_timeout(socket, PENDING_TIMEOUT_USER_OK, Int32(ServingLimits.silence))
        case LWS_CALLBACK_RECEIVE: return receive(data, on: socket)
        case LWS_CALLBACK_SERVER_WRITEABLE: return sendNext(on: socket)
        case LWS_CALLBACK_CLOSED:
            if let inlet = inlets.removeValue(forKey: socket) { mailroom.deliver(.closed, from: inlet.viewer) }
        default:
            for (socket, inlet) in inlets where mailroom.hasParcel(for: inlet.viewer) {
                _ = calls.callback_on_writable(socket)
            }
        }
        return true
    }

    private func header(_ name: lws_token_indexes, of socket: OpaquePointer) -> String? {
        let length = calls.hdr_total_length(socket, name)
        var bytes = [UInt8](repeating: 0, count: Int(max(length, 0)) + 1)
        guard length > 0, calls.hdr_copy(socket, &bytes, length + 1, name) > 0 else { return nil }
        return String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self)
    }

    private func answer(_ socket: OpaquePointer, wantsSocket: Bool) -> Bool {
        let path = header(WSI_TOKEN_GET_URI, of: socket)
        var request = Gate.Request(
            path: path ?? gate.path, host: header(WSI_TOKEN_HOST, of: socket),
            origin: header(WSI_TOKEN_ORIGIN, of: socket),
            wantsSocket: wantsSocket)
        request.isGet = path != nil
        let verdict = gate.verdict(on: request)
        if verdict == .admitted, wantsSocket { return true }
        let body = verdict == .admitted ? PackageResources.page_html : Array((verdict.rawValue + "\n").utf8)
        let head = ["HTTP/1.1 \(verdict.rawValue)", "Content-Length: \(body.count)"] + Self.headers + ["", ""]
        _ = write(Array(head.joined(separator: "\r\n").utf8) + body, as: LWS_WRITE_HTTP_FINAL, to: socket)
        return false
    }

    private func receive(_ data: UnsafeRawBufferPointer, on socket: OpaquePointer) -> Bool {
        guard let viewer = inlets[socket]?.viewer else { return false }
        do throws(Dismissal) {
            guard let message = try inlets[socket]?.take(data, isLast: calls.is_final_fragment(socket) != 0) else {
                return true
            }
            calls.set_timeout(socket, PENDING_TIMEOUT_USER_OK, Int32(ServingLimits.silence))
            guard case .ping = message else {
                mailroom.deliver(.message(message), from: viewer)
                return true
            }
            if !mailroom.hasParcel(for: viewer) { mailroom.post(.text("{}"), to: viewer) }
            return calls.callback_on_writable(socket) >= 0
        } catch {
            return dismiss(socket, for: error)
        }
    }

    private func dismiss(_ socket: OpaquePointer, for cause: Dismissal) -> Bool {
        var reason = Array(cause.reason.utf8)
        calls.close_reason(socket, lws_close_status(rawValue: cause.rawValue), &reason, reason.count)
        return false
    }

    private func sendNext(on socket: OpaquePointer) -> Bool {
        guard let viewer = inlets[socket]?.viewer, let parcel = mailroom.takeParcel(for: viewer) else { return true }
        if mailroom.hasParcel(for: viewer) { _ = calls.callback_on_writable(socket) }
        switch parcel {
        case .text(let text): return write(Array(text.utf8), as: LWS_WRITE_TEXT, to: socket)
        case .bytes(let bytes): return write(bytes, as: LWS_WRITE_BINARY, to: socket)
        }
    }

    /// The library keeps what the network cannot take yet.
    private func write(_ bytes: [UInt8], as kind: lws_write_protocol, to socket: OpaquePointer) -> Bool {
        let padding = Int(lamina_socket_padding)
        var padded = [UInt8](repeating: 0, count: padding) + bytes
        return padded.withUnsafeMutableBufferPointer {
            calls.write(socket, $0.baseAddress?.advanced(by: padding), bytes.count, kind)
        } >= 0
    }
}
