/// Past one of these, a browser is turned away.
package enum ServingLimits {
    package static let viewers: Int = 8
    /// Of any kind, those that have sent nothing yet too. Others wait.
    package static let connections: Int = 64
    /// In bytes.
    package static let messageSize: Int = 16_384
    package static let messagesInSecond: Int = 1000
    /// In seconds. A page is heard from every second.
    package static let silence: Int = 10
    /// A screen with more gets a picture with fewer, enlarged.
    package static let pixels: Double = 9_000_000
}

/// Why a socket is closed, by the codes of RFC 6455, which leaves 4000 to programs.
enum Dismissal: UInt32, Error {
    case unreadable = 1003, tooFast = 1008, tooLarge = 1009, full = 4000

    var reason: String {
        switch self {
        case .unreadable: "This message is not one of the page's."
        case .tooFast: "There were over \(ServingLimits.messagesInSecond) messages in a second."
        case .tooLarge: "A message was over \(ServingLimits.messageSize) bytes."
        case .full: "\(ServingLimits.viewers) browsers show this scene already."
        }
    }
}
