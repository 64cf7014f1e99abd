import Dispatch
import LaminaExport
import LaminaFilm
import LaminaGraphics
import LaminaModel
import LaminaPlayer
import LaminaSystem

extension Command {
    static let export: Command = Command(
        name: "export", operands: "SCENE -o OUT.gif [OPTIONS]",
        summary: "Write an animation: GIF, APNG, WebP, MP4, PNG frames or a filmstrip.",
        details: "The output's extension picks the format, and a name like frame-%04d.png means numbered frames.",
        options: [.output] + ExportRequest.options + Option.scene
    ) { arguments in
        let request = try ExportRequest(arguments)
        let path = try arguments.scenePath()
        guard arguments[.watch] != nil else { return try export(path, request, arguments) { _ in } }
        guard path != "-" else { throw UsageError(message: "--watch needs a scene file, not standard input") }
        let saved = DispatchSemaphore(value: 0)
        let watcher = FileWatcher { saved.signal() }
        var files: Set<String> = [path]
        while true {
            watcher.watch(files)
            _ = CommandTable.status(of: "lamina export") { try export(path, request, arguments) { files = $0 } }
            watcher.watch(files)
            Console.report("Waiting for a save. Ctrl-C ends.")
            saved.wait()
            while saved.wait(timeout: .now() + 0.05) == .success {}
        }
    }

    /// Runs one export. `reportFiles` receives the files that the scene read or tried to read, even if the export
    /// fails.
    private static func export(
        _ path: String, _ request: ExportRequest, _ arguments: Arguments, reportFiles: @escaping (Set<String>) -> Void
    ) throws {
        let began = ContinuousClock.now
        let run = try SceneRun(path, arguments, options: request.loadOptions(arguments), reportFiles: reportFiles)
        defer { reportFiles(run.files) }
        var job = try request.job(of: run, arguments)
        warnOfDroppedFrames(in: job.schedule, format: request.format)
        let (count, bytes, note): (Int, Int, [String])
        if let fitter = request.fitter(of: job, arguments) {
            let (fit, frames) = try write(with: fitter, request, run: run)
            (job, count, bytes) = (fit.job, frames, fit.file.byteCount)
            note = ["\(fit.rung.framesPerSecond.formatted) frames a second", "quality \(fit.rung.quality)"]
        } else {
            (count, bytes) = try write(job, request, run: run)
            note = []
        }
        let size = job.framing.pictureSize(for: run.scene)
        let seconds = (ContinuousClock.now - began) / .seconds(1)
        let details = [
            "\(count.grouped) \(count == 1 ? "frame" : "frames")", "\(job.schedule.duration.formatted(decimals: 2)) s",
            "\(size.x.formatted) × \(size.y.formatted)", bytes.byteSize,
        ]
        Console.report(
            "\(request.path == "-" ? "standard output" : request.path): \((details + note).joined(separator: ", ")), made in \(seconds.formatted(decimals: 2)) s"
        )
    }

    private static func write(with fitter: FileSizeOptimizer, _ request: ExportRequest, run: SceneRun) throws -> (
        FileSizeOptimizer.Candidate, frames: Int
    ) {
        try run.rejectInputFiles(among: [request.path])
        let file = try OutputFile(path: request.path)
        var counts: [Double: Int] = [:]
        let name = request.format == .webp ? "WebP" : request.format.rawValue.uppercased()
        let fit = try fitter.fit(name: name, path: request.path) { job, quality, trial in
            var settings = job.settings
            settings.quality = quality
            settings.loopCount = request.loops
            var progress = ProgressBar(total: job.schedule.count)
            defer { progress.erase() }
            let writer = request.format.writer(to: trial, settings)
            try job.render(
                into: writer, warn: { if counts.isEmpty { Console.report($0) } }, progress: { progress.show(done: $0) })
            try writer.finish()
            counts[job.schedule.framesPerSecond] = (0..<job.schedule.count).count(where: writer.wants)
        }
        try run.rejectInputFiles(among: [request.path])
        try file.write(contentsOf: fit.file)
        try file.commit()
        return (fit, counts[fit.rung.framesPerSecond] ?? 0)
    }

    private static func write(_ job: ExportJob, _ request: ExportRequest, run: SceneRun) throws -> (
        frames: Int, bytes: Int
    ) {
        var settings = job.settings
        settings.quality = request.quality
        settings.loopCount = request.loops
        var progress = ProgressBar(total: job.schedule.count)

        defer { progress.erase() }
        let pattern = PNGSequenceWriter.Pattern(request.path) ?? PNGSequenceWriter.Pattern(numbering: request.path)
        // An image named by an expression is known only once it has been drawn, so this check is repeated at the end.
        func rejectInputFiles() throws(UsageError) {
            try run.rejectInputFiles(
                among: request.format == .png ? (0..<job.schedule.count).map(pattern.path) : [request.path])
        }
        try rejectInputFiles()
        let writer: any FrameWriter
        switch request.format {
        case .filmstrip:
            let file = try OutputFile(path: request.path)
            try file.write(
                encodePNG(
                    job.filmstrip(stages: request.filmstripFrameCount, isTimedFromStart: request.transition != nil)))
            try rejectInputFiles()
            try file.commit()
            return (request.filmstripFrameCount, file.byteCount)
        case .png: writer = try PNGSequenceWriter(to: pattern)
        default: writer = request.format.writer(to: try OutputFile(path: request.path), settings)
        }
        try job.render(into: writer, warn: Console.report) { progress.show(done: $0) }
        try rejectInputFiles()
        try writer.finish()
        if request.format == .png, case let next = pattern.path(job.schedule.count), Files.exists(next) {
            progress.erase()
            Console.report("lamina: warning: '\(next)' and any frames after it are older, and not part of this export")
        }
        return ((0..<job.schedule.count).count(where: writer.wants), writer.byteCount)
    }

    private static func warnOfDroppedFrames(in schedule: FrameSchedule, format: ExportRequest.Format) {
        let reason: String
        switch format {
        case .gif where schedule.framesPerSecond > 50: reason = "a GIF holds at most 50 frames a second"
        case .apng where FrameDecimator(schedule).step > 1, .webp where FrameDecimator(schedule).step > 1:
            reason = "browsers play at most 90 frames a second"
        default: return
        }
        Console.report("lamina: warning: \(reason), so some are left out. Its length stays right.")
    }
}

extension ExportRequest.Format {
    /// Returns the writer for a format that stores all frames in a single file.
    fileprivate func writer(to file: OutputFile, _ settings: ExportSettings) -> any FrameWriter {
        switch self {
        case .gif: GIFWriter(to: file, settings)
        case .apng: APNGWriter(to: file, settings)
        case .webp: WebPWriter(to: file, settings)
        case .mp4: MP4Writer(to: file, settings)
        case .rgba, .png, .filmstrip: RawWriter(to: file, settings)
        }
    }
}
