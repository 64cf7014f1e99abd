import LaminaExport
import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// Writes what has been done on the timeline as a script.
final class Recorder {
    /// Where all that is done is written as it happens.
    var path: String?
    /// Whether recordings leave out the time in which nothing happens.
    var skipsIdle: Bool = false
    private let show: Show
    /// What the file holds.
    private var recorded: (revision: Int, stepCount: Int, clock: Double) = (0, 0, 0)

    init(of show: Show) { self.show = show }

    /// Keeps the file of `--record` up to date, between gestures. Says whether it is.
    @discardableResult
    func keepUp(clock: Double, isFinal: Bool = false) -> Bool {
        guard let path, let timeline = show.live.timeline else { return true }
        let hasChanged = (recorded.revision, recorded.stepCount) != (timeline.revision, timeline.inputCount)
        // A long recording takes a while to spell out, so that is done less often.
        let due = recorded.clock + 0.5 + Double(timeline.inputCount) / 5000
        guard isFinal || (hasChanged && !timeline.isPressed) else { return true }
        guard isFinal || clock >= due else {
            show.requestFrame(at: due)
            return true
        }
        recorded = (timeline.revision, timeline.inputCount, clock)
        return write(timeline, to: path, isAnnounced: isFinal)
    }

    @discardableResult
    func write(_ timeline: Timeline, to path: String, isAnnounced: Bool) -> Bool {
        let settings = show.live.settings
        var words =
            ["lamina", "play", settings.path, "--script", path] + (settings.isDark ? ["--appearance", "dark"] : [])
        words += settings.options.size.map { ["--size", "\($0.x.formatted)x\($0.y.formatted)"] } ?? []
        words += settings.options.state.flatMap { ["--set", "\($0.name)=\($0.value)"] }
        do throws(SystemFailure) {
            guard
                let text = timeline.recording(
                    heading: [RecordingFile.heading + words.map(\.shellWord).joined(separator: " ")],
                    skipsIdle: skipsIdle)
            else {
                throw SystemFailure(
                    "'\(path)' can take no more, as the timeline has forgotten its start; R starts afresh")
            }
            // The file may have become something else since the window opened.
            guard RecordingFile.mayReplace(path) else {
                throw SystemFailure("'\(path)' has been edited, so it is left as it is")
            }
            try OutputFile.write(RecordingFile.sealed(text), to: path)
        } catch {
            show.tell(error.message, isFailure: true)
            return false
        }
        if isAnnounced { show.tell("Wrote \(path)") }
        return true
    }
}
