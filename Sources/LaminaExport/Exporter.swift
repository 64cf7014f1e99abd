import LaminaEncoders
import LaminaGraphics
import LaminaMedia
import LaminaSystem

/// Writes a planned export to its file, or to its numbered files.
package struct Exporter {
    /// What an export has written.
    package struct Summary {
        /// The job that was rendered, whose size and frame rate a size limit may have lowered.
        package let job: ExportJob
        package let frameCount: Int
        package let byteCount: Int
        /// The settings that met the size limit, or nil if there is no limit.
        package var rung: QualityLadder.Rung?
    }

    private let path: String
    private let options: ExportOptions
    private let delegate: any ExporterDelegate

    package init(path: String, options: ExportOptions, delegate: any ExporterDelegate) {
        self.path = path
        self.options = options
        self.delegate = delegate
    }

    package func write(_ job: ExportJob) throws -> Summary {
        if let optimizer = ExportPlanner(options).sizeOptimizer(for: job) { return try writeBestFit(of: optimizer) }
        delegate.passDidBegin(frameCount: job.schedule.count)
        defer { delegate.passDidEnd() }
        switch options.format {
        case .filmstrip: return try writeFilmstrip(job)
        case .png: return try writeNumberedFrames(job)
        case .svg, .json, .lottie:
            return try VectorExporter(path: path, options: options, delegate: delegate).write(job)
        case .gif, .apng, .webp, .mp4, .webm, .rgba: return try writeAnimation(job)
        }
    }

    private func writeFilmstrip(_ job: ExportJob) throws -> Summary {
        try delegate.validate(outputPaths: [path])
        let file = try OutputFile(path: path)
        let strip = try job.filmstrip(stages: options.filmstripFrameCount, isTimedFromStart: options.transition != nil)
        try file.write(encodePNG(strip))
        try delegate.validate(outputPaths: [path])
        try file.commit()
        return Summary(job: job, frameCount: options.filmstripFrameCount, byteCount: file.byteCount)
    }

    private func writeNumberedFrames(_ job: ExportJob) throws -> Summary {
        let pattern = PNGSequenceWriter.Pattern(path) ?? PNGSequenceWriter.Pattern(numbering: path)
        let paths = (0..<job.schedule.count).map(pattern.path)
        try delegate.validate(outputPaths: paths)
        let summary = try render(job, into: PNGSequenceWriter(to: pattern), outputPaths: paths)
        let nextPath = pattern.path(job.schedule.count)
        if Files.exists(nextPath) { delegate.didFindStaleFrame(at: nextPath) }
        return summary
    }

    private func writeAnimation(_ job: ExportJob) throws -> Summary {
        try delegate.validate(outputPaths: [path])
        let writer = writer(for: job, quality: options.quality, to: try OutputFile(path: path))
        return try render(job, into: writer, outputPaths: [path])
    }

    private func writeBestFit(of optimizer: FileSizeOptimizer) throws -> Summary {
        try delegate.validate(outputPaths: [path])
        let file = try OutputFile(path: path)
        var frameCountsByRate: [Double: Int] = [:]
        let fit = try optimizer.fit(path: path) { job, quality, trialFile in
            // Every trial has the same warnings, so only the first reports them.
            let isFirstTrial = frameCountsByRate.isEmpty
            delegate.passDidBegin(frameCount: job.schedule.count)
            defer { delegate.passDidEnd() }
            let writer = writer(for: job, quality: quality, to: trialFile)
            try job.render(
                into: writer, warn: { if isFirstTrial { delegate.sceneDidWarn($0) } },
                progress: delegate.passDidAdvance)
            try writer.finish()
            frameCountsByRate[job.schedule.framesPerSecond] = (0..<job.schedule.count).count(where: writer.wants)
        }
        try delegate.validate(outputPaths: [path])
        try file.write(contentsOf: fit.file)
        try file.commit()
        let frameCount = frameCountsByRate[fit.rung.framesPerSecond] ?? 0
        return Summary(job: fit.job, frameCount: frameCount, byteCount: fit.file.byteCount, rung: fit.rung)
    }

    private func writer(for job: ExportJob, quality: Int?, to file: OutputFile) -> any FrameWriter {
        var settings = job.settings
        settings.quality = quality
        settings.loopCount = options.loopCount
        return options.format.writer(to: file, settings)
    }

    private func render(_ job: ExportJob, into writer: any FrameWriter, outputPaths: [String]) throws -> Summary {
        try job.render(into: writer, warn: delegate.sceneDidWarn, progress: delegate.passDidAdvance)
        try delegate.validate(outputPaths: outputPaths)
        try writer.finish()
        let frameCount = (0..<job.schedule.count).count(where: writer.wants)
        return Summary(job: job, frameCount: frameCount, byteCount: writer.byteCount)
    }
}
