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
    }

    /// The error for a scene in which more changes than `maxChanges`.
    package struct TooManyChanges: Error {}

    /// The most changes that are kept in memory. A layer's move counts as one, and any other change as four.
    package static let maxChanges: Int = 10_000_000

    /// The most layers that the second pass visits for each millisecond of the range. In a scene of thousands of
    /// layers, some layer jumps in every interval, and sampling all of them finely would take ten times as long.
    private static let fineVisitsPerMillisecond: Int = 400

    let recorder: Recorder = Recorder()
    private(set) var grid: SampleGrid
    /// The picture's size in pixels.
    private(set) var size: Size = .zero
    /// The transform from the scene's coordinates to the picture's.
    private(set) var transform: Transform = .identity

    package init(of player: some Player, duration: Time) throws {
        grid = SampleGrid(duration: duration.seconds * 1000)
        try record(grid.coarseTicks, of: player, duration: duration)
        let intervalCost = SampleGrid.step * max(recorder.visitCount / recorder.sample, 1)
        let affordable = Self.fineVisitsPerMillisecond * max(grid.last, 2000) / intervalCost
        grid.refined = DiscontinuityFinder(recorder).intervals(atMost: affordable)
        if grid.last % SampleGrid.step != 0 { grid.refined.insert(SampleGrid.interval(endingAt: grid.last)) }
        guard !grid.refined.isEmpty else { return }
        player.rewind()
        try record(grid.fineTicks, of: player, duration: duration)
    }

    private mutating func record(_ ticks: some Sequence<Int>, of player: some Player, duration: Time) throws {
        recorder.beginPass()
        var validUntil = Time.zero
        for tick in ticks {
            let time = min(Time(milliseconds: tick), duration)
            guard time >= validUntil else { continue }
            let frame = try player.frame(at: time)
            let knownCount = recorder.layerCount
            recorder.add(frame.scene, at: tick)
            if recorder.layerCount > knownCount { player.didFindNewLayers() }
            guard recorder.changeCount <= Self.maxChanges else { throw TooManyChanges() }
            validUntil = frame.validUntil
            size = Size(Double(frame.scene.width), Double(frame.scene.height))
            transform = frame.scene.transform
        }
        recorder.endPass()
    }
}
