import LaminaSystem

/// What passes between the thread that serves and the one that runs the scene.
final class Mailroom: Sendable {
    enum Arrival: Sendable { case opened, message(PageMessage), closed }
    enum Parcel: Sendable { case text(String), bytes([UInt8]) }

    private struct State {
        var arrivals: [(viewer: Int, arrival: Arrival)] = []
        /// For each viewer that is there.
        var parcels: [Int: [Parcel]] = [:]
    }

    /// A browser that has this many waiting has stopped reading.
    private static let mostParcels: Int = 32

    private let state: Lock<State> = Lock(State())
    private let wake: @Sendable () -> Void

    /// `wake` is called when something has arrived.
    init(wake: @escaping @Sendable () -> Void) { self.wake = wake }

    func deliver(_ arrival: Arrival, from viewer: Int) {
        let isFirst = state.withLock { state in
            state.arrivals.append((viewer, arrival))
            if case .opened = arrival { state.parcels[viewer] = [] }
            if case .closed = arrival { state.parcels[viewer] = nil }
            return state.arrivals.count == 1
        }
        if isFirst { wake() }
    }

    func takeArrivals() -> [(viewer: Int, arrival: Arrival)] {
        state.withLock { state in
            defer { state.arrivals = [] }
            return state.arrivals
        }
    }

    func post(_ parcel: Parcel, to viewer: Int) {
        state.withLock {
            if $0.parcels[viewer]?.count ?? .max < Self.mostParcels { $0.parcels[viewer]?.append(parcel) }
        }
    }

    func hasParcel(for viewer: Int) -> Bool { state.withLock { $0.parcels[viewer]?.isEmpty == false } }

    func takeParcel(for viewer: Int) -> Parcel? {
        state.withLock { $0.parcels[viewer]?.isEmpty == false ? $0.parcels[viewer]?.removeFirst() : nil }
    }
}
