import Glibc
import LaminaExport
import LaminaGraphics
import LaminaSystem

/// Looks for the best export of a film that has no more than so many bytes.
///
/// It makes the plain export, and then others that it picks by how far off the earlier ones were. Once one fits, it
/// tries no more than there is time for.
package struct SizeFitter {
    package struct Fit {
        package let film: Film
        package let rung: SizeLadder.Rung
        /// In memory, and whole.
        package let file: OutputFile
    }

    private typealias Trial = (place: Int, bytes: Int)

    /// In plain exports. The second holds while the best fit leaves over a quarter of the limit unused.
    private static let budgets: (usual: Double, extended: Double) = (2.9, 5)

    private let film: Film
    private let limit: Int
    /// What the user asked for is not lowered.
    package var keepsWidth: Bool = false
    package var keepsRate: Bool = false
    /// Whether its last frame leads into its first.
    package var isLoop: Bool = false
    /// The format's usual quality, and the best that is wanted.
    package var qualities: (plain: Int, best: Int) = (80, 100)
    /// About how much a step of quality adds to the logarithm of the size.
    package var slope: Double = 0.016

    package init(_ film: Film, limit: Int) {
        self.film = film
        self.limit = limit
    }

    /// `name` is the format's, and `path` is where the file is to go. `write` exports a film at a quality.
    package func fit(name: String, path: String, write: (Film, _ quality: Int, OutputFile) throws -> Void) throws -> Fit
    {
        let width = Int(film.camera.pictureSize(for: film.take.scene).x)
        let best = SizeLadder.Rung(
            quality: qualities.best, width: width, framesPerSecond: film.schedule.framesPerSecond)
        let points = Double(width) / film.camera.scale(for: film.take.scene)
        let rungs = SizeLadder(from: best, points: points, keepsWidth: keepsWidth, keepsRate: keepsRate).rungs
        let plain = rungs.firstIndex { $0.quality <= qualities.plain } ?? 0
        var (place, spent) = (plain, 0.0)
        var trials: [Trial] = []
        var fit: Fit?
        while true {
            let (rung, file) = (rungs[place], try OutputFile.scratch(named: path))
            let film = film(at: rung, width: width)
            try write(film, rung.quality, file)
            spent += rung.effort(beside: rungs[plain])
            trials.append((place, file.byteCount))
            if file.byteCount <= limit { fit = Fit(film: film, rung: rung, file: file) }
            // The last try that there is time for has to fit.
            let isPressed =
                fit == nil && spent + 1.6 * rung.effort(beside: rungs[plain]) > Self.budgets.usual && trials.count > 1
            let isWasteful = fit.map { $0.file.byteCount < limit / 4 * 3 } ?? false
            let budget = isWasteful ? Self.budgets.extended : Self.budgets.usual
            guard let next = next(after: trials, on: rungs, share: isPressed ? 0.92 : 0.97),
                fit == nil || spent + rungs[next].effort(beside: rungs[plain]) <= budget
            else { break }
            place = next
        }
        if let fit { return try raisingQuality(of: fit, path: path, write: write) }
        let smallest = trials.map(\.bytes).min() ?? 0
        let given = [keepsWidth ? "the size" : nil, keepsRate ? "the frame rate" : nil].compactMap(\.self)
        let mend = given.isEmpty ? "Export" : "Leave \(given.joined(separator: " and ")) open, or export"
        throw SystemFailure(
            "no \(name) fits in \(limit.byteSize): the smallest has \(smallest.byteSize)\n  \(mend) less with --to.")
    }

    /// A lower frame rate saves much at one stroke, so it may leave room for a quality that was given up before it.
    private func raisingQuality(
        of first: Fit, path: String, write: (Film, _ quality: Int, OutputFile) throws -> Void
    ) throws -> Fit {
        guard first.rung.framesPerSecond < film.schedule.framesPerSecond else { return first }
        var fit = first
        var (slope, ceiling) = (slope, qualities.best)
        for _ in 0..<3 {
            let room = log(Double(limit) * 0.98 / Double(fit.file.byteCount))
            var rung = fit.rung
            rung.quality = min(rung.quality + Int(room / slope), ceiling)
            guard rung.quality > fit.rung.quality + 1 else { break }
            let file = try OutputFile.scratch(named: path)
            try write(fit.film, rung.quality, file)
            let growth = log(Double(file.byteCount) / Double(fit.file.byteCount))
            slope = max(growth / Double(rung.quality - fit.rung.quality), 0.003)
            if file.byteCount <= limit {
                fit = Fit(film: fit.film, rung: rung, file: file)
            } else {
                ceiling = rung.quality - 1
            }
        }
        return fit
    }

    /// The best place that is likely to take at most `share` of the limit. Nil if none is left that is worth a try.
    private func next(after trials: [Trial], on rungs: [SizeLadder.Rung], share: Double) -> Int? {
        let fitting = trials.last { $0.bytes <= limit }
        let failing = trials.last { $0.bytes > limit }
        let open = (failing.map { $0.place + 1 } ?? 0)..<(fitting?.place ?? rungs.count)
        guard !open.isEmpty, let last = trials.last else { return nil }
        func bulk(_ place: Int) -> Double { rungs[place].bulk(slope: slope) }
        var gain = 1.0
        if let other = (last.bytes > limit ? fitting : failing) ?? trials.dropLast().last {
            gain = (log(Double(last.bytes) / Double(other.bytes)) / (bulk(last.place) - bulk(other.place))).clamped(
                0.2, 3)
        }
        let room = log(Double(limit) * share / Double(last.bytes)) / gain
        return open.first { bulk($0) - bulk(last.place) <= room } ?? (fitting == nil ? open.last : nil)
    }

    private func film(at rung: SizeLadder.Rung, width: Int) -> Film {
        var film = film
        if rung.width != width { film.camera.width = rung.width }
        guard rung.framesPerSecond != film.schedule.framesPerSecond else { return film }
        film.schedule.framesPerSecond = rung.framesPerSecond
        if isLoop { film.schedule.stretchToWholeFrames() }
        return film
    }
}

extension Int {
    /// A count of bytes, in thousands.
    package var byteSize: String {
        self < 1000
            ? "\(self) B"
            : self < 999_500
                ? "\((Double(self) / 1e3).formatted(decimals: 0)) KB"
                : "\((Double(self) / 1e6).formatted(decimals: 2)) MB"
    }
}
