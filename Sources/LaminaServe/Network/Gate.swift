/// Decides which requests are answered.
package struct Gate: Sendable {
    package struct Request {
        package var isGet: Bool = true
        package var path: String
        package var host: String?
        package var origin: String?
        package var wantsSocket: Bool

        package init(path: String, host: String?, origin: String?, wantsSocket: Bool) {
            self.path = path
            self.host = host
            self.origin = origin
            self.wantsSocket = wantsSocket
        }
    }

    package enum Verdict: String {
        case admitted = "200 OK"
        case forbidden = "403 Forbidden"
        case unknown = "404 Not Found"
        case wrongMethod = "405 Method Not Allowed"
    }

    package static let loopbackNames: [String] = ["127.0.0.1", "localhost", "[::1]"]

    /// The only one that is served.
    package let path: String
    /// What this computer may be called. Any other name could be a stranger's that was made to lead here.
    private let hostNames: @Sendable () -> [String]

    package init(secret: String?, hostNames: @escaping @Sendable () -> [String]) {
        path = secret.map { "/\($0)/" } ?? "/"
        self.hostNames = hostNames
    }

    package func verdict(on request: Request) -> Verdict {
        guard let host = request.host?.lowercased(), hostNames().contains(Self.name(inHost: host)) else {
            return .forbidden
        }
        // A browser names the page that opens a socket. It names none when a person opens the page.
        let isOwn = request.origin.map { $0.lowercased() == "http://" + host } ?? !request.wantsSocket
        guard isOwn else { return .forbidden }
        guard isServed(request.path) || isServed(request.path + "/") else { return .unknown }
        return request.isGet ? .admitted : .wrongMethod
    }

    /// Any port will do, as a tunnel may have another.
    private static func name(inHost host: String) -> String {
        guard let colon = host.lastIndex(of: ":"), UInt16(host[colon...].dropFirst()) != nil else { return host }
        return String(host[..<colon])
    }

    /// It takes as long wherever the first difference is.
    private func isServed(_ other: String) -> Bool {
        other.utf8.count == path.utf8.count && zip(other.utf8, path.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}
