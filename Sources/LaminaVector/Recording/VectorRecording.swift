import LaminaGraphics

/// What a scene shows over a range of time, sampled finely enough to be written as keyframes.
package struct VectorRecording {
    /// Plays the scene. Within one pass, the times only rise.
    package protocol Player {
        /// Returns the frame at a time since the start of the range, and the time until which it stays the same.
        func frame(at time: Time) throws -> (scene: RenderScene, validUntil: Time)
        /// Says that the last frame had layers that no earlier one had.
        func didFindNewLayers()
        /// Goes back to the start for another pass.
        func rewind()
        /// Returns another player of the same range, which is at its start and reports nothing.
        func makeProbe() -> Self
    }

    /// The error for a scene that has more changes than `maxChanges`.
    package struct TooManyChanges: Error {}

    /// The most changes that are kept in memory. A layer's move counts as one, a move in perspective as two, and any
    /// other change as four. One takes about 90 bytes, and up to twice that while its array has spare capacity.
    package static let maxChanges: Int = 4_000_000

    /// The most layers that the second pass visits for each millisecond of the range. In a scene of thousands of
    /// layers, some layer jumps in every interval, and sampling all of them finely would take ten times as long.
    private static let fineVisitsPerMillisecond: Int = 400

    let recorder: Recorder = Recorder()
    private(set) var grid: SampleGrid
    /// The picture's size in pixels.
    private(set) var size: Size = .zero
    /// The transform from the scene's coordinates to the picture's.
    private(set) var transform: Transform = .identity
    private var hasEstimated: Bool = false

    package init(of player: some Player, duration: Time) throws {
        grid = SampleGrid(duration: duration.seconds * 1000)
        try record(grid.coarseTicks, of: player, duration: duration)
        grid.refined = DiscontinuityFinder(recorder).intervals(atMost: maxRefinedIntervals)
        if grid.last % SampleGrid.step != 0 { grid.refined.insert(SampleGrid.interval(endingAt: grid.last)) }
        guard !grid.refined.isEmpty else { return }
        player.rewind()
        hasEstimated = true
        try record(grid.fineTicks, of: player, duration: duration)
    }

    /// The most intervals that the second pass has the time for, and that fill half the room left below the limit.
    private var maxRefinedIntervals: Int {
        let visitsPerInterval = SampleGrid.step * max(recorder.visitCount / recorder.sample, 1)
        let changesPerInterval = SampleGrid.step * max(recorder.changeCount / recorder.sample, 1)
        let byTime = Self.fineVisitsPerMillisecond * max(grid.last, 2000) / visitsPerInterval
        let byMemory = (Self.maxChanges - recorder.changeCount) / 2 / changesPerInterval
        return min(byTime, byMemory)
    }

    private mutating func record(_ ticks: some Sequence<Int>, of player: some Player, duration: Time) throws {
        recorder.beginPass()
        var validUntil = Time.zero
        for tick in ticks {
            let time = min(Time(milliseconds: tick), duration)
            guard time >= validUntil else { continue }
            let frame = try player.frame(at: time)
            let knownCount = recorder.layerCount
            let changesBefore = recorder.changeCount
            recorder.add(frame.scene, at: tick)
            if recorder.layerCount > knownCount { player.didFindNewLayers() }
            try checkLimit(at: tick, newChanges: recorder.changeCount - changesBefore, of: player)
            validUntil = frame.validUntil
            size = Size(Double(frame.scene.width), Double(frame.scene.height))
            transform = frame.scene.transform
        }
        recorder.endPass()
    }

    /// Throws if the limit is passed. The first time that the scene changes fast enough to pass it later, it looks
    /// ahead.
    private mutating func checkLimit(at tick: Int, newChanges: Int, of player: some Player) throws {
        guard recorder.changeCount <= Self.maxChanges else { throw TooManyChanges() }
        let remainingSamples = (grid.last - tick) / SampleGrid.step
        guard !hasEstimated, recorder.changeCount + newChanges * remainingSamples > Self.maxChanges else { return }
        hasEstimated = true
        let estimate = try ChangeEstimate(of: player.makeProbe(), on: grid)
        guard estimate.lowerBound <= Double(Self.maxChanges) else { throw TooManyChanges() }
    }
}
