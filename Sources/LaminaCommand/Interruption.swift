import Glibc
import Synchronization

private let caughtSignal: Atomic<Int32> = Atomic(0)

/// Holds back Ctrl-C while there are files that have to be cleared away first.
enum Interruption {
    struct Stop: Error { let signal: Int32 }

    private static let signals: [Int32] = [SIGINT, SIGTERM, SIGHUP]

    static func begin() {
        caughtSignal.store(0, ordering: .relaxed)
        for number in signals { signal(number) { caughtSignal.store($0, ordering: .relaxed) } }
    }

    static func check() throws(Stop) {
        let number = caughtSignal.load(ordering: .relaxed)
        if number != 0 { throw Stop(signal: number) }
    }

    static func end() { for number in signals { signal(number, SIG_DFL) } }
}
