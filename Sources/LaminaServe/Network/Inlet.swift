/// Puts one socket's messages together, and holds them to the limits.
struct Inlet {
    let viewer: Int
    private var pending: [UInt8] = []
    private var second: (start: ContinuousClock.Instant, count: Int) = (.now, 0)

    init(viewer: Int) { self.viewer = viewer }

    /// Gives the message once it is whole.
    mutating func take(_ part: some Collection<UInt8>, isLast: Bool) throws(Dismissal) -> PageMessage? {
        if second.start.duration(to: .now) > .seconds(1) { second = (.now, 0) }
        second.count += 1
        guard second.count <= ServingLimits.messagesInSecond else { throw .tooFast }
        guard pending.count + part.count <= ServingLimits.messageSize else { throw .tooLarge }
        pending += part
        guard isLast else { return nil }
        defer { pending = [] }
        guard let message = PageMessage(pending) else { throw .unreadable }
        return message
    }
}
