import LaminaGraphics

/// Estimates from a few samples how many changes a recording will have, so that one past the limit need not be made.
struct ChangeEstimate {
    private static let sampleCount: Int = 24
    /// Each sample lies this much further into its stretch, so that the samples keep in step with no periodic motion.
    private static let goldenRatio: Double = 0.618_034

    /// A count that the recording is almost certain to reach.
    private(set) var lowerBound: Double = 0

    /// Compares two neighbouring frames in each of several equal stretches of the range.
    init(of player: some VectorRecording.Player, on grid: SampleGrid) throws {
        let stretch = Int(grid.duration) / SampleGrid.step / Self.sampleCount
        guard stretch >= 2 else { return }
        let recorder = Recorder()
        var counts: [Double] = []
        for index in 0..<Self.sampleCount {
            let fraction = (Double(index) * Self.goldenRatio).truncatingRemainder(dividingBy: 1)
            let tick = (index * stretch + Int(fraction * Double(stretch - 1))) * SampleGrid.step
            let nextTick = tick + SampleGrid.step
            recorder.add(try player.frame(at: Time(milliseconds: tick)).scene, at: tick)
            let countBefore = recorder.changeCount
            recorder.add(try player.frame(at: Time(milliseconds: nextTick)).scene, at: nextTick)
            counts.append(Double(recorder.changeCount - countBefore))
            guard recorder.changeCount <= VectorRecording.maxChanges else { throw VectorRecording.TooManyChanges() }
        }
        lowerBound = Self.lowerBound(ofMean: counts) * Double(stretch * Self.sampleCount)
    }

    /// Subtracts three standard errors, so that a few samples which meet a short burst of motion count for nothing.
    private static func lowerBound(ofMean values: [Double]) -> Double {
        let count = Double(values.count)
        let mean = values.reduce(0, +) / count
        let squares: [Double] = values.map { ($0 - mean) * ($0 - mean) }
        let variance = squares.reduce(0, +) / (count - 1)
        return mean - 3 * (variance / count).squareRoot()
    }
}
