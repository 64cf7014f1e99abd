import Dispatch
import Glibc
import Synchronization

/// Shares out numbered jobs among a capped number of threads.
package struct Workers: Sendable {
    package static var processorCount: Int { max(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 1) }

    package let count: Int

    package init(count: Int) { self.count = count.clamped(1, 64) }

    /// Returns when all jobs are done. No two that run at once are given the same `worker`.
    package func run(jobs: Int, onOneThread: Bool = false, _ body: @Sendable (_ job: Int, _ worker: Int) -> Void) {
        guard count > 1, jobs > 1, !onOneThread else {
            for job in 0..<jobs { body(job, 0) }
            return
        }
        let next = Atomic(0)
        DispatchQueue.concurrentPerform(iterations: min(count, jobs)) { worker in
            while case let job = next.add(1, ordering: .relaxed).oldValue, job < jobs { body(job, worker) }
        }
    }
}

/// Where numbered jobs leave their results.
package final class Slots<Value: Sendable>: Sendable {
    private let values: Mutex<[Value?]>

    package init(count: Int) { values = Mutex(Array(repeating: nil, count: count)) }

    package subscript(index: Int) -> Value? {
        get { values.withLock { $0[index] } }
        set { values.withLock { $0[index] = newValue } }
    }
}
