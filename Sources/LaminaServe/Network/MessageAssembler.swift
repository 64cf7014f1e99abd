/// Reassembles one WebSocket's messages from their fragments, and enforces the size and rate limits.
struct MessageAssembler {
    let viewer: Int
    private var pending: [UInt8] = []
    private var rateWindow: (start: ContinuousClock.Instant, count: Int) = (.now, 0)

    init(viewer: Int) { self.viewer = viewer }

    /// Appends a fragment. Returns the parsed message once it is complete, and nil until then.
    mutating func append(_ fragment: some Collection<UInt8>, isLast: Bool) throws(CloseCode) -> ClientMessage? {
        if rateWindow.start.duration(to: .now) > .seconds(1) { rateWindow = (.now, 0) }
        rateWindow.count += 1
        guard rateWindow.count <= ServingLimits.maxMessagesPerSecond else { throw .tooFast }
        guard pending.count + fragment.count <= ServingLimits.maxMessageSize else { throw .tooLarge }
        pending += fragment
        guard isLast else { return nil }
        defer { pending = [] }
        guard let message = ClientMessage(pending) else { throw .unreadable }
        return message
    }
}
