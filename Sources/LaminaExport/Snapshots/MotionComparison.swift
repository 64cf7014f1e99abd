import LaminaCompositor
import LaminaEncoders
import LaminaGraphics
import LaminaModel
import LaminaSystem
import LaminaTimeline

/// Draws the stretch of a motion snapshot as a small GIF, alone or beside the one that was stored.
struct MotionComparison {
    private static let longerSide: Double = 480
    private static let framesPerSecond: Double = 25
    private static let gap: Double = 12
    private static let captionHeight: Double = 28
    /// The time for which the end is held, so that the eye can tell where the loop begins.
    private static let pause: Time = Time(milliseconds: 600)

    private var job: ExportJob

    init(of configuration: RunConfiguration, from start: Time, over duration: Time, options: Compositor.Options) {
        var framing = Framing()
        framing.showsStage = false
        framing.backdrop = configuration.isDark ? .black : .white
        framing.fit(configuration.scene, into: Self.longerSide)
        let schedule = FrameSchedule(start: start, end: start + duration, framesPerSecond: Self.framesPerSecond)
        job = ExportJob(configuration: configuration, framing: framing, schedule: schedule, options: options)
    }

    func writeGIF(to path: String) throws { try job.writeGIF(to: OutputFile(path: path)) }

    /// Writes a GIF that shows the stored animation on the left, and the run on the right.
    func writeGIF(to path: String, beside stored: Picture?) throws {
        let simulation = job.configuration.start()
        let size = job.framing.pictureSize(for: simulation.scene)
        let length = job.schedule.end - job.schedule.start
        let schedule = FrameSchedule(start: .zero, end: length + Self.pause, framesPerSecond: Self.framesPerSecond)
        let writer = GIFWriter(to: try OutputFile(path: path), ExportSettings(schedule: schedule, isOpaque: true))
        let compositor = Compositor(options: job.options)
        for index in 0..<schedule.count {
            let elapsed = schedule.time(ofFrame: Double(min(index, job.schedule.count - 1)))
            let current = Compositor(options: job.options)
            current.draw(try simulation.read(at: job.schedule.start + elapsed, job.framing.renderScene))
            let before = stored.map { Self.frame(of: $0, at: elapsed) }
            let after = Picture(source: .pixels(current.bitmap), size: size, isOpaque: true)
            let root = Layer()
            root.children = [
                panel(before, titled: before == nil ? "No stored picture" : "Before", column: 0, size: size),
                panel(after, titled: "After", column: 1, size: size),
            ]
            root.commit()
            let changes = compositor.draw(
                RenderScene(
                    root: root, background: Color(hex: 0x26262B).premultiplied, transform: .identity,
                    width: Int(2 * size.x + 3 * Self.gap), height: Int(size.y + Self.gap + Self.captionHeight)))
            try writer.add(frame: index, compositor.bitmap, changes: changes)
        }
        try writer.finish()
    }

    private static func frame(of picture: Picture, at time: Time) -> Picture {
        guard let animation = picture.extras.animation else { return picture }
        let index = animation.frameEndTimes.partitionIndex { $0 > time + .tick }
        return animation.frame(min(index, animation.frameEndTimes.count - 1))
    }

    private func panel(_ picture: Picture?, titled title: String, column: Int, size: Size) -> Layer {
        let caption = Caption(title, size: 13, media: job.configuration.scene.media)
        let panel = caption.panel(showing: picture, size: size, gap: 6)
        panel.transform = Transform(translation: Point(Self.gap + Double(column) * (size.x + Self.gap), Self.gap))
        panel.commit()
        return panel
    }
}
