import Glibc
import LaminaEncoders
import LaminaGraphics
import LaminaSystem

/// Searches for the best export settings whose file fits within a byte limit. It first tries the default settings, and
/// picks each further trial from how far off the earlier ones were. Once one fits, it continues only while its time
/// budget lasts.
struct FileSizeOptimizer {
    /// An export that is within the limit.
    struct Candidate {
        let job: ExportJob
        let rung: QualityLadder.Rung
        /// The complete file, in memory.
        let file: OutputFile
    }

    private typealias Trial = (index: Int, bytes: Int)

    /// The time budgets, in multiples of a default export. `extended` applies while the best result leaves over a
    /// quarter of the limit unused.
    private static let budgets: (usual: Double, extended: Double) = (2.9, 5)

    private let job: ExportJob
    private let limit: Int
    /// True if the user chose the width, which is then never lowered. `keepsRate` does the same for the frame rate.
    var keepsWidth: Bool = false
    var keepsRate: Bool = false
    /// True if the last frame leads back into the first.
    var isLoop: Bool = false
    /// The format's default quality, and the highest quality to try.
    var qualities: (plain: Int, best: Int) = (80, 100)
    /// The approximate increase in the logarithm of the file size per step of quality.
    var slope: Double = 0.016

    init(_ job: ExportJob, limit: Int) {
        self.job = job
        self.limit = limit
    }

    /// Runs the search. `path` is the destination, and `write` exports a job at a given quality.
    func fit(path: String, write: (ExportJob, _ quality: Int, OutputFile) throws -> Void) throws -> Candidate {
        let width = Int(job.framing.pictureSize(for: job.configuration.scene).x)
        let best = QualityLadder.Rung(
            quality: qualities.best, width: width, framesPerSecond: job.schedule.framesPerSecond)
        let points = Double(width) / job.framing.scale(for: job.configuration.scene)
        let rungs = QualityLadder(from: best, points: points, keepsWidth: keepsWidth, keepsRate: keepsRate).rungs
        let defaultIndex = rungs.firstIndex { $0.quality <= qualities.plain } ?? 0
        var (index, spent) = (defaultIndex, 0.0)
        var trials: [Trial] = []
        var fit: Candidate?
        while true {
            let (rung, file) = (rungs[index], try OutputFile.scratch(named: path))
            let job = adjustedJob(at: rung, width: width)
            try write(job, rung.quality, file)
            spent += rung.estimatedTime(beside: rungs[defaultIndex])
            trials.append((index, file.byteCount))
            if file.byteCount <= limit { fit = Candidate(job: job, rung: rung, file: file) }
            // The last trial that the budget allows must fit, so it aims lower.
            let isLastChance =
                fit == nil && spent + 1.6 * rung.estimatedTime(beside: rungs[defaultIndex]) > Self.budgets.usual
                && trials.count > 1
            let isWasteful = fit.map { $0.file.byteCount < limit / 4 * 3 } ?? false
            let budget = isWasteful ? Self.budgets.extended : Self.budgets.usual
            guard let next = next(after: trials, on: rungs, fraction: isLastChance ? 0.92 : 0.97),
                fit == nil || spent + rungs[next].estimatedTime(beside: rungs[defaultIndex]) <= budget
            else { break }
            index = next
        }
        if let fit { return try raisingQuality(of: fit, path: path, write: write) }
        let smallest = trials.map(\.bytes).min() ?? 0
        throw ExportError.overSizeLimit(limit: limit, smallest: smallest, keepsWidth: keepsWidth, keepsRate: keepsRate)
    }

    /// Raises the quality again if possible. Lowering the frame rate saves a lot in one step, which may make room for
    /// quality that was given up earlier.
    private func raisingQuality(
        of first: Candidate, path: String, write: (ExportJob, _ quality: Int, OutputFile) throws -> Void
    ) throws -> Candidate {
        guard first.rung.framesPerSecond < job.schedule.framesPerSecond else { return first }
        var fit = first
        var (slope, ceiling) = (slope, qualities.best)
        for _ in 0..<3 {
            let headroom = log(Double(limit) * 0.98 / Double(fit.file.byteCount))
            var rung = fit.rung
            rung.quality = min(rung.quality + Int(headroom / slope), ceiling)
            guard rung.quality > fit.rung.quality + 1 else { break }
            let file = try OutputFile.scratch(named: path)
            try write(fit.job, rung.quality, file)
            let growth = log(Double(file.byteCount) / Double(fit.file.byteCount))
            slope = max(growth / Double(rung.quality - fit.rung.quality), 0.003)
            if file.byteCount <= limit {
                fit = Candidate(job: fit.job, rung: rung, file: file)
            } else {
                ceiling = rung.quality - 1
            }
        }
        return fit
    }

    /// Returns the index of the best rung that is predicted to use at most `fraction` of the limit, or nil if none is
    /// worth trying.
    private func next(after trials: [Trial], on rungs: [QualityLadder.Rung], fraction: Double) -> Int? {
        let fitting = trials.last { $0.bytes <= limit }
        let failing = trials.last { $0.bytes > limit }
        let untried = (failing.map { $0.index + 1 } ?? 0)..<(fitting?.index ?? rungs.count)
        guard !untried.isEmpty, let last = trials.last else { return nil }
        func logSize(_ index: Int) -> Double { rungs[index].estimatedLogSize(slope: slope) }
        var gain = 1.0
        if let other = (last.bytes > limit ? fitting : failing) ?? trials.dropLast().last {
            gain = (log(Double(last.bytes) / Double(other.bytes)) / (logSize(last.index) - logSize(other.index)))
                .clamped(
                    0.2, 3)
        }
        let headroom = log(Double(limit) * fraction / Double(last.bytes)) / gain
        return untried.first { logSize($0) - logSize(last.index) <= headroom } ?? (fitting == nil ? untried.last : nil)
    }

    private func adjustedJob(at rung: QualityLadder.Rung, width: Int) -> ExportJob {
        var job = job
        if rung.width != width { job.framing.width = rung.width }
        guard rung.framesPerSecond != job.schedule.framesPerSecond else { return job }
        job.schedule.framesPerSecond = rung.framesPerSecond
        if isLoop { job.schedule.stretchToWholeFrames() }
        return job
    }
}

extension Int {
    /// This byte count formatted in decimal units: B, KB or MB.
    package var byteSize: String {
        self < 1000
            ? "\(self) B"
            : self < 999_500
                ? "\((Double(self) / 1e3).formatted(decimals: 0)) KB"
                : "\((Double(self) / 1e6).formatted(decimals: 2)) MB"
    }
}
