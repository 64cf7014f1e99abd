import LaminaGraphics
import LaminaModel
import LaminaSystem
import LaminaTimeline
import LaminaVector

/// Writes a planned export as an SVG, a Lottie or an archive of Lotties.
struct VectorExporter {
    /// The least number of pixels that a bitmap in a vector file gets for each point.
    private static let minDensity: Double = 2

    let path: String
    let options: ExportOptions
    let delegate: any ExporterDelegate

    func write(_ job: ExportJob) throws -> Exporter.Summary {
        try delegate.validate(outputPaths: [path])
        let file = try OutputFile(path: path)
        var report = LossReport(scene: job.configuration.scene)
        if options.format == .lottie {
            var animations: [(name: String, json: String)] = []
            for job in try jobsForEachScript(like: job) {
                animations.append(
                    (job.configuration.script?.name ?? Self.title(of: job), try text(of: job, report: &report)))
            }
            try file.write(DotLottieWriter.archive(of: animations))
        } else {
            try file.write(Array(text(of: job, report: &report).utf8))
        }
        let warnings = report.diagnostics(severity: options.isStrict ? .error : .warning)
        if options.isStrict, let last = warnings.last {
            for error in warnings.dropLast() { delegate.sceneDidWarn(error) }
            throw last
        }
        for warning in warnings { delegate.sceneDidWarn(warning) }
        try delegate.validate(outputPaths: [path])
        try file.commit()
        return Exporter.Summary(job: job, frameCount: job.schedule.count, byteCount: file.byteCount)
    }

    private static func title(of job: ExportJob) -> String {
        Files.stem(of: job.configuration.scene.location.file.path)
    }

    /// Returns the job itself, which has the first script, and the same export of each of the other scripts.
    private func jobsForEachScript(like job: ExportJob) throws -> [ExportJob] {
        guard !options.hasChosenScript, options.transition == nil else { return [job] }
        let planner = ExportPlanner(options)
        return try [job]
            + job.configuration.scene.scripts.dropFirst().map { script in
                var configuration = job.configuration
                configuration.script = script
                let schedule = try planner.schedule(for: &configuration)
                return try planner.job(for: configuration, schedule: schedule)
            }
    }

    private func text(of job: ExportJob, report: inout LossReport) throws -> String {
        let scene = job.configuration.scene
        let player = RecordingPlayer(job, delegate: delegate)
        let recording: VectorRecording
        do {
            recording = try VectorRecording(of: player, duration: job.schedule.end - job.schedule.start)
        } catch is VectorRecording.TooManyChanges {
            throw ExportError.tooManyChanges(limit: VectorRecording.maxChanges, at: scene.location)
        }
        let pixelsPerPoint = max(scene.scale, Self.minDensity)
        let density = (pixelsPerPoint / job.framing.scale(for: scene)).clamped(1, pixelsPerPoint)
        var document = VectorDocument(
            recording, as: options.format.vectorFormat ?? .svg, density: density,
            host: VectorHost(layers: player.layers, options: job.options))
        document.title = Self.title(of: job)
        document.speed = job.schedule.speed
        document.loopCount = options.loopCount
        document.framesPerSecond = job.schedule.framesPerSecond
        document.markers = job.configuration.script?.markers(from: job.schedule.start, to: job.schedule.end) ?? []
        report.add(document.losses, layers: player.layers)
        do { return try document.text() } catch { throw SystemFailure("a picture in the file \(error.reason)") }
    }
}
