import LaminaCompositor
import LaminaEncoders
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

/// A time range of a scene with its framing, ready to be rendered. Rendering is deterministic and can be repeated.
package struct ExportJob {
    /// The fraction of a frame for which the shutter is open in motion blur. `shutterSamples` samples are averaged over
    /// it.
    private static let shutterFraction: Double = 0.5
    private static let shutterSamples: Int = 16

    package var configuration: RunConfiguration
    package var framing: Framing
    package var schedule: FrameSchedule
    package var options: Compositor.Options
    package var hasMotionBlur: Bool = false

    package init(
        configuration: RunConfiguration, framing: Framing, schedule: FrameSchedule, options: Compositor.Options
    ) {
        self.configuration = configuration
        self.framing = framing
        self.schedule = schedule
        self.options = options
    }

    /// The default export settings: the format's default quality, looping forever.
    package var settings: ExportSettings {
        var settings = ExportSettings(schedule: schedule, isOpaque: framing.isOpaque(for: configuration.scene))
        settings.threads = options.threads
        return settings
    }

    package func writeGIF(to file: OutputFile) throws {
        let writer = GIFWriter(to: file, settings)
        try render(into: writer)
        try writer.finish()
    }

    /// Renders each frame that the writer wants, without calling its `finish`. `progress` receives the number of frames
    /// done, and may throw to cancel.
    package func render(
        into writer: any FrameWriter, warn: (Diagnostic) -> Void = { _ in }, progress: (Int) throws -> Void = { _ in }
    ) throws {
        let simulation = configuration.start()
        let compositor = Compositor(options: options)
        let samples = hasMotionBlur ? Self.shutterSamples : 1
        let wanted = (0..<schedule.count * samples).lazy.filter { writer.wants(frame: $0 / samples) }
        // The next frame is evaluated while the previous one is drawn, so producer and consumer need separate
        // iterators.
        var toEvaluate = wanted.makeIterator()
        var toWrite = wanted.makeIterator()
        let accumulator = MotionBlurAccumulator()
        try compositor.draw {
            try toEvaluate.next().map { index in
                let frame = Double(index / samples) + Double(index % samples) / Double(samples) * Self.shutterFraction
                return try simulation.read(at: schedule.time(ofFrame: frame), warn: warn, framing.renderScene)
            }
        } use: { changes in
            guard let index = toWrite.next() else { return }
            if hasMotionBlur { accumulator.add(compositor.bitmap, changes: changes) }
            guard index % samples == samples - 1 else { return }
            let (bitmap, changed) = hasMotionBlur ? accumulator.resolve() : (compositor.bitmap, changes)
            try writer.add(frame: index / samples, bitmap, changes: changed)
            try progress(index / samples + 1)
        }
        if let warning = compositor.warning(about: configuration.scene) { warn(warning) }
        // The script's last steps may come after the last frame.
        try simulation.read(at: schedule.end, warn: warn) { _ in }
    }
}
