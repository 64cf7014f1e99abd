/// The resource limits of the server. A browser that exceeds one is disconnected, unless noted otherwise.
package enum ServingLimits {
    package static let maxViewers: Int = 8
    /// The maximum number of connections of any kind, including those that have sent nothing yet. Further ones wait.
    package static let maxConnections: Int = 64
    /// The maximum size of a message, in bytes.
    package static let maxMessageSize: Int = 16_384
    package static let maxMessagesPerSecond: Int = 1000
    /// How long a browser may stay silent, in seconds. The web page sends a message every second.
    package static let idleTimeout: Int = 10
    /// The maximum number of pixels in a frame. A larger display gets a smaller image and scales it up.
    package static let maxPixels: Double = 9_000_000
}

/// The reason for closing a WebSocket, as a close code of RFC 6455. Codes from 4000 up are for applications.
enum CloseCode: UInt32, Error {
    case unreadable = 1003, tooFast = 1008, tooLarge = 1009, full = 4000

    var reason: String {
        switch self {
        case .unreadable: "This message is not one of the page's."
        case .tooFast: "There were over \(ServingLimits.maxMessagesPerSecond) messages in a second."
        case .tooLarge: "A message was over \(ServingLimits.maxMessageSize) bytes."
        case .full: "\(ServingLimits.maxViewers) browsers show this scene already."
        }
    }
}
