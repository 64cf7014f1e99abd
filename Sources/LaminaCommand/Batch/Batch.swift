import LaminaGraphics
import LaminaSystem

/// Runs a command once for each of several runs, on all cores. What the runs print comes out in their order.
struct Batch {
    private struct Progress {
        var bar: ProgressBar
        /// The outputs of the runs that have ended, and wait for an earlier one.
        var waiting: [Int: [Console.Message]] = [:]
        var printedCount: Int = 0
        var doneCount: Int = 0
        /// The combinations of one scene mostly have the same warnings, which are printed once.
        var warnings: Set<String> = []
        var worstStatus: Int32 = 0
    }

    let command: String
    let runs: [PlannedRun]

    /// Calls `body` for each run, with its position. A run that fails does not stop the others.
    func run(threads: Int, _ body: @escaping @Sendable (PlannedRun, Int) throws -> Void) throws {
        guard runs.count > 1 else { return try body(runs[0], 0) }
        let progress = Lock(Progress(bar: ProgressBar(total: runs.count, unit: "runs")))
        let threadsPerRun = max(threads / runs.count, 1)
        Workers(count: threads).run(jobs: runs.count) { index, _ in
            var run = runs[index]
            run.arguments.set(.threads, to: String(threadsPerRun))
            var status: Int32 = 0
            let messages = Console.capturing { status = CommandTable.status(of: command) { try body(run, index) } }
            progress.withLock { Self.finish(index, printing: messages, status: status, in: &$0) }
        }
        let status = progress.withLock { state in
            state.bar.erase()
            return state.worstStatus
        }
        if status != 0 { throw ReportedFailure(status: status) }
    }

    private static func finish(
        _ index: Int, printing messages: [Console.Message], status: Int32, in state: inout Progress
    ) {
        state.worstStatus = max(state.worstStatus, status)
        state.waiting[index] = messages
        state.doneCount += 1
        state.bar.erase()
        while let ready = state.waiting.removeValue(forKey: state.printedCount) {
            state.printedCount += 1
            for message in ready where !message.isWarning || state.warnings.insert(message.text).inserted {
                Console.send(message)
            }
        }
        state.bar.show(done: state.doneCount)
    }
}
