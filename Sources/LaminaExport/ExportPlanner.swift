import LaminaEncoders
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// Decides from an export's options which frames it has, how they are framed and how a size limit is met.
package struct ExportPlanner {
    private static let defaultFramesPerSecond: Double = 50
    /// The rate in which a Lottie counts time. Players that show only whole frames are smooth at it.
    private static let vectorFramesPerSecond: Double = 60

    private let options: ExportOptions

    package init(_ options: ExportOptions) { self.options = options }

    /// Returns the frames to export. For a transition, it replaces the configuration's script.
    package func schedule(for configuration: inout RunConfiguration) throws -> FrameSchedule {
        let isVector = options.format.vectorFormat != nil
        let rate = options.framesPerSecond ?? (isVector ? Self.vectorFramesPerSecond : Self.defaultFramesPerSecond)
        let (start, end) = try range(of: &configuration, framesPerSecond: rate)
        guard end >= start else { throw ExportError.startAfterEnd(start: start, end: end) }
        var schedule = FrameSchedule(start: start, end: end, framesPerSecond: rate)
        schedule.speed = options.speed
        if options.isSeamless, !isVector { schedule.stretchToWholeFrames() }
        guard schedule.count <= Limits.frames else {
            let location = configuration.script?.steps.last?.location ?? configuration.scene.location
            throw ExportError.tooManyFrames(count: schedule.count, at: location)
        }
        return schedule
    }

    /// Returns the job that renders the frames of a schedule.
    package func job(for configuration: RunConfiguration, schedule: FrameSchedule) throws -> ExportJob {
        var framing = try framing(for: configuration, schedule: schedule)
        if options.transition != nil, options.showsTouches {
            framing.pointers.taps = try configuration.tapsOfNavigation()
        }
        var job = ExportJob(
            configuration: configuration, framing: framing, schedule: schedule, options: options.compositor)
        job.hasMotionBlur = options.hasMotionBlur
        return job
    }

    /// Returns the search for settings that meet the size limit, or nil if there is no limit.
    func sizeOptimizer(for job: ExportJob) -> FileSizeOptimizer? {
        guard let limit = options.sizeLimit else { return nil }
        let defaultQuality = options.format == .webp ? 100 : 80
        var optimizer = FileSizeOptimizer(job, limit: limit)
        optimizer.keepsWidth = options.width != nil || options.hasFixedScale
        optimizer.keepsRate = options.framesPerSecond != nil
        optimizer.isLoop = options.isSeamless
        optimizer.qualities = (options.quality ?? defaultQuality, options.quality ?? 100)
        optimizer.slope = options.format == .mp4 || options.format == .webm ? 0.026 : 0.016
        return optimizer
    }

    private func range(of configuration: inout RunConfiguration, framesPerSecond: Double) throws -> (
        start: Time, end: Time
    ) {
        if let transition = options.transition {
            try Self.validate(transition, in: configuration.scene)
            // The finger needs time to come down before the push.
            let leadIn = options.showsTouches && options.format != .filmstrip ? Time(milliseconds: 400) : .zero
            let times = try configuration.scriptTransition(to: transition.screen, by: transition.name, leadIn: leadIn)
            return (times.start, options.format == .filmstrip ? times.pushed : times.end)
        }
        if options.isSeamless {
            return try configuration.seamlessRange(framesPerSecond: framesPerSecond, from: options.start)
        }
        return (options.start, try options.end ?? configuration.naturalEnd())
    }

    private static func validate(_ transition: ExportOptions.Transition, in scene: Scene) throws(ExportError) {
        guard scene.screens.keys.contains(transition.screen) else {
            throw .unknownScreen(transition.screen, known: scene.screens.keys.sorted())
        }
        if let name = transition.name, !scene.transitions.keys.contains(name) {
            throw .unknownTransition(name, known: scene.transitions.keys.sorted())
        }
    }

    package func framing(for configuration: RunConfiguration, schedule: FrameSchedule) throws -> Framing {
        let scene = configuration.scene
        var framing = Framing()
        framing.showsDevice = options.showsDevice
        framing.showsStage = options.showsStage
        framing.pointers.showsTouches = options.showsTouches
        framing.pointers.showsCursor = options.showsCursor
        framing.width = options.width
        framing.crop = try options.cropAddress.map { try configuration.area(ofLayer: $0, during: schedule) }
        // Vectors are sharp at any size, so a unit of the file is a point unless the user asks for another size.
        if options.format.vectorFormat != nil, !options.hasFixedScale { framing.scale = 1 }
        if let scale = options.scale { framing.scale = scale }
        if options.showsDevice, framing.stage(of: scene) == nil {
            framing.backdrop = options.deviceBackdrop ?? Color(hex: configuration.isDark ? 0x1B1B1F : 0xE9E9EE)
        }
        // MP4 has no alpha channel, so a solid colour goes behind the scene.
        if options.format == .mp4, !framing.isOpaque(for: scene) {
            framing.backdrop = configuration.isDark ? .black : .white
        }
        if let limitError = Limits.limitError(ofPicture: framing.pictureSize(for: scene)) {
            throw Diagnostic(limitError, at: scene.location)
        }
        return framing
    }
}
