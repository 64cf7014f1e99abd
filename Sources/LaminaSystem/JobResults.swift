/// A thread-safe array in which numbered jobs store their results.
package final class JobResults<Value: Sendable>: Sendable {
    private let values: Lock<[Value?]>

    package init(count: Int) { values = Lock(Array(repeating: nil, count: count)) }

    package subscript(index: Int) -> Value? {
        get { values.withLock { $0[index] } }
        set { values.withLock { $0[index] = newValue } }
    }
}
