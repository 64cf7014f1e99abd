import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaModel

/// Prints the progress, the warnings and the summary of one export, and keeps it from overwriting the scene's files.
final class ExportReporter: ExporterDelegate {
    private let run: SceneRun
    private var progress: ProgressBar?

    init(of run: SceneRun) { self.run = run }

    func validate(outputPaths: [String]) throws { try run.rejectInputFiles(among: outputPaths) }
    func passDidBegin(frameCount: Int) { progress = ProgressBar(total: frameCount) }
    func passDidAdvance(framesDone: Int) { progress?.show(done: framesDone) }
    func passDidEnd() { progress?.erase() }
    func sceneDidWarn(_ warning: Diagnostic) { Console.report(warning) }

    func didFindStaleFrame(at path: String) {
        progress?.erase()
        Console.report("lamina: warning: '\(path)' and any frames after it are older, and not part of this export")
    }

    func warnOfDroppedFrames(in schedule: FrameSchedule, format: ExportFormat) {
        guard format.dropsFrames(of: schedule) else { return }
        let reason =
            format == .gif ? "a GIF holds at most 50 frames a second" : "browsers play at most 90 frames a second"
        Console.report("lamina: warning: \(reason), so some are left out. Its length stays right.")
    }

    /// Prints what was written to `path`, and how many seconds that took.
    func report(_ summary: Exporter.Summary, path: String, seconds: Double) {
        let size = summary.job.framing.pictureSize(for: run.scene)
        var details = [
            "\(summary.frameCount.grouped) \(summary.frameCount == 1 ? "frame" : "frames")",
            "\(summary.job.schedule.duration.formatted(decimals: 2)) s",
            "\(size.x.formatted) × \(size.y.formatted)", summary.byteCount.byteSize,
        ]
        if let rung = summary.rung {
            details += ["\(rung.framesPerSecond.formatted) frames a second", "quality \(rung.quality)"]
        }
        let destination = path == "-" ? "standard output" : path
        Console.report(
            "\(destination): \(details.joined(separator: ", ")), made in \(seconds.formatted(decimals: 2)) s")
    }
}
