import LaminaSystem

/// Passes messages in both directions between the server's thread and the thread that runs the scene.
final class MessageQueue: Sendable {
    enum Incoming: Sendable { case opened, message(ClientMessage), closed }
    enum Outgoing: Sendable { case text(String), bytes([UInt8]) }

    private struct State {
        var inbox: [(viewer: Int, event: Incoming)] = []
        /// The messages waiting to be sent to each connected viewer.
        var outboxes: [Int: [Outgoing]] = [:]
    }

    /// The capacity of an outbox. A browser with this many messages waiting has stopped reading, and further ones are
    /// dropped.
    private static let outboxCapacity: Int = 32

    private let state: Lock<State> = Lock(State())
    private let wake: @Sendable () -> Void

    /// Creates an empty queue. `wake` is called whenever the inbox stops being empty.
    init(wake: @escaping @Sendable () -> Void) { self.wake = wake }

    func deliver(_ arrival: Incoming, from viewer: Int) {
        let isFirst = state.withLock { state in
            state.inbox.append((viewer, arrival))
            if case .opened = arrival { state.outboxes[viewer] = [] }
            if case .closed = arrival { state.outboxes[viewer] = nil }
            return state.inbox.count == 1
        }
        if isFirst { wake() }
    }

    func takeIncoming() -> [(viewer: Int, event: Incoming)] {
        state.withLock { state in
            defer { state.inbox = [] }
            return state.inbox
        }
    }

    func post(_ message: Outgoing, to viewer: Int) {
        state.withLock {
            if $0.outboxes[viewer]?.count ?? .max < Self.outboxCapacity { $0.outboxes[viewer]?.append(message) }
        }
    }

    func hasOutgoing(for viewer: Int) -> Bool { state.withLock { $0.outboxes[viewer]?.isEmpty == false } }

    func takeOutgoing(for viewer: Int) -> Outgoing? {
        state.withLock { $0.outboxes[viewer]?.isEmpty == false ? $0.outboxes[viewer]?.removeFirst() : nil }
    }
}
