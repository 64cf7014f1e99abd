/// Decides which HTTP and WebSocket requests are served, by their host, origin, path and method.
package struct RequestAuthorizer: Sendable {
    package struct Request {
        package var isGet: Bool = true
        package var path: String
        package var host: String?
        package var origin: String?
        package var isWebSocketUpgrade: Bool

        package init(path: String, host: String?, origin: String?, isWebSocketUpgrade: Bool) {
            self.path = path
            self.host = host
            self.origin = origin
            self.isWebSocketUpgrade = isWebSocketUpgrade
        }
    }

    /// The HTTP status with which a request is answered.
    package enum Status: String {
        case admitted = "200 OK"
        case forbidden = "403 Forbidden"
        case unknown = "404 Not Found"
        case wrongMethod = "405 Method Not Allowed"
    }

    package static let loopbackNames: [String] = ["127.0.0.1", "localhost", "[::1]"]

    /// The only path that is served. It contains the secret, if there is one.
    package let path: String
    /// Returns the host names that this computer accepts. Refusing all others prevents DNS rebinding.
    private let hostNames: @Sendable () -> [String]

    package init(secret: String?, hostNames: @escaping @Sendable () -> [String]) {
        path = secret.map { "/\($0)/" } ?? "/"
        self.hostNames = hostNames
    }

    package func status(on request: Request) -> Status {
        guard let host = request.host?.lowercased(), hostNames().contains(Self.name(inHost: host)) else {
            return .forbidden
        }
        // Browsers send an Origin header when a page opens a WebSocket, but not when the user navigates to the page.
        let isSameOrigin = request.origin.map { $0.lowercased() == "http://" + host } ?? !request.isWebSocketUpgrade
        guard isSameOrigin else { return .forbidden }
        guard isServed(request.path) || isServed(request.path + "/") else { return .unknown }
        return request.isGet ? .admitted : .wrongMethod
    }

    /// Strips the port from a Host header. Any port is accepted, because a tunnel may use a different one.
    private static func name(inHost host: String) -> String {
        guard let colon = host.lastIndex(of: ":"), UInt16(host[colon...].dropFirst()) != nil else { return host }
        return String(host[..<colon])
    }

    /// Compares a path with the served one in constant time, so that timing does not reveal the secret.
    private func isServed(_ other: String) -> Bool {
        other.utf8.count == path.utf8.count && zip(other.utf8, path.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}
