#if !hasFeature(Embedded)
    import Dispatch
    import Glibc
    import Synchronization
#endif

/// Runs numbered jobs in parallel on a limited number of threads. Embedded Swift has no threads, so there it runs them
/// in order on the caller's.
package struct Workers: Sendable {
    package static var processorCount: Int {
        #if hasFeature(Embedded)
            1
        #else
            max(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 1)
        #endif
    }

    package let count: Int

    package init(count: Int) { self.count = count.clamped(1, 64) }

    /// Runs all jobs and returns when they are done. Jobs that run at the same time get different `worker` numbers. The
    /// calling thread first runs `meanwhile`, while the others start on the jobs. On one thread it runs last.
    package func run(
        jobs: Int, onOneThread: Bool = false, meanwhile: () -> Void = {},
        _ body: @escaping @Sendable (_ job: Int, _ worker: Int) -> Void
    ) {
        #if !hasFeature(Embedded)
            if count > 1, jobs > 1, !onOneThread {
                let batch = JobBatch(jobs: jobs, helpers: min(count, jobs) - 1, body: body)
                meanwhile()
                return batch.finish()
            }
        #endif
        for job in 0..<jobs { body(job, 0) }
        meanwhile()
    }
}

#if !hasFeature(Embedded)
    extension Workers {
        /// Starts at least one job on the other threads and returns at once. The caller joins them as worker 0 when it
        /// calls `finish` on the result.
        package func start(jobs: Int, _ body: @escaping @Sendable (_ job: Int, _ worker: Int) -> Void) -> JobBatch {
            JobBatch(jobs: jobs, helpers: min(count - 1, jobs), body: body)
        }
    }

    /// The jobs of one `run` or `start`, which threads claim from an atomic counter. A thread that wakes too late finds
    /// no job left, so nothing has to wait for it.
    package final class JobBatch: Sendable {
        private let jobs: Int
        private let body: @Sendable (Int, Int) -> Void
        private let next: Atomic<Int> = Atomic(0)
        private let finished: Atomic<Int> = Atomic(0)
        private let done: DispatchSemaphore = DispatchSemaphore(value: 0)

        fileprivate init(jobs: Int, helpers: Int, body: @escaping @Sendable (Int, Int) -> Void) {
            self.jobs = jobs
            self.body = body
            for helper in 0..<helpers { DispatchQueue.global(qos: .userInitiated).async { self.work(as: helper + 1) } }
        }

        /// Runs the jobs that no thread has claimed, and waits for the others. It must be called only once.
        package func finish() {
            work(as: 0)
            wait()
        }

        private func work(as worker: Int) {
            while case let job = next.add(1, ordering: .relaxed).oldValue, job < jobs {
                body(job, worker)
                if finished.add(1, ordering: .acquiringAndReleasing).newValue == jobs { done.signal() }
            }
        }

        /// Spins briefly before blocking, because the last job usually ends within microseconds, which is less than it
        /// takes to sleep and wake.
        private func wait() {
            for _ in 0..<200 where finished.load(ordering: .acquiring) < jobs { sched_yield() }
            done.wait()
        }
    }
#endif
