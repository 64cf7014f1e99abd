import LaminaCompositor
import LaminaExport
import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// A stretch of a scene, as a camera sees it. It can be shot any number of times, and is the same each time.
package struct Film {
    /// The shutter of a blurred frame is open for this share of it, and this many instants are averaged.
    private static let shutterShare: Double = 0.5
    private static let shutterSamples: Int = 16

    package var take: Take
    package var camera: Camera
    package var schedule: FrameSchedule
    package var options: Compositor.Options
    package var hasMotionBlur: Bool = false

    package init(take: Take, camera: Camera, schedule: FrameSchedule, options: Compositor.Options) {
        self.take = take
        self.camera = camera
        self.schedule = schedule
        self.options = options
    }

    /// With the usual quality, to play for ever.
    package var encoding: Encoding {
        var encoding = Encoding(schedule: schedule, isOpaque: camera.isOpaque(for: take.scene))
        encoding.threads = options.threads
        return encoding
    }

    package func writeGIF(to file: OutputFile) throws {
        let writer = GIFWriter(to: file, encoding)
        try shoot(into: writer)
        try writer.finish()
    }

    /// Draws each frame that the writer wants, but does not finish it. `progress` gets the count done, and may throw to stop.
    package func shoot(
        into writer: any FrameWriter, warn: (Diagnostic) -> Void = { _ in }, progress: (Int) throws -> Void = { _ in }
    ) throws {
        let simulation = take.start()
        let compositor = Compositor(options: options)
        let samples = hasMotionBlur ? Self.shutterSamples : 1
        let wanted = (0..<schedule.count * samples).lazy.filter { writer.wants(frame: $0 / samples) }
        // The next picture is worked out while the last is drawn, so the two ends count apart.
        var toShow = wanted.makeIterator()
        var toWrite = wanted.makeIterator()
        let exposure = Exposure()
        try compositor.draw {
            try toShow.next().map { index in
                let frame = Double(index / samples) + Double(index % samples) / Double(samples) * Self.shutterShare
                return try simulation.read(at: schedule.time(ofFrame: frame), warn: warn, camera.stage)
            }
        } use: { changes in
            guard let index = toWrite.next() else { return }
            if hasMotionBlur { exposure.add(compositor.bitmap, changes: changes) }
            guard index % samples == samples - 1 else { return }
            let (bitmap, changed) = hasMotionBlur ? exposure.develop() : (compositor.bitmap, changes)
            try writer.add(frame: index / samples, bitmap, changes: changed)
            try progress(index / samples + 1)
        }
        // The script's last steps may come after the last frame.
        try simulation.read(at: schedule.end, warn: warn) { _ in }
    }
}
