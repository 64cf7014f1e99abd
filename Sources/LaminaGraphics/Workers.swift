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
                let batch = JobBatch(jobs: jobs, body: body)
                for worker in 1..<min(count, jobs) {
                    DispatchQueue.global(qos: .userInitiated).async { batch.work(as: worker) }
                }
                meanwhile()
                batch.work(as: 0)
                return batch.wait()
            }
        #endif
        for job in 0..<jobs { body(job, 0) }
        meanwhile()
    }
}

#if !hasFeature(Embedded)
    /// The jobs of one `run`, which threads claim from an atomic counter. A thread that wakes too late finds no job
    /// left, so nothing has to wait for it.
    private final class JobBatch: Sendable {
        private let jobs: Int
        private let body: @Sendable (Int, Int) -> Void
        private let next: Atomic<Int> = Atomic(0)
        private let finished: Atomic<Int> = Atomic(0)
        private let done: DispatchSemaphore = DispatchSemaphore(value: 0)

        init(jobs: Int, body: @escaping @Sendable (Int, Int) -> Void) {
            self.jobs = jobs
            self.body = body
        }

        func work(as worker: Int) {
            while case let job = next.add(1, ordering: .relaxed).oldValue, job < jobs {
                body(job, worker)
                if finished.add(1, ordering: .acquiringAndReleasing).newValue == jobs { done.signal() }
            }
        }

        /// Spins briefly before blocking, because the last job usually ends within microseconds, which is less than
        /// it takes to sleep and wake.
        func wait() {
            for _ in 0..<200 where finished.load(ordering: .acquiring) < jobs { sched_yield() }
            done.wait()
        }
    }
#endif
