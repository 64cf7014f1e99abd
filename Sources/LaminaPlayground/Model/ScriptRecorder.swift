import LaminaEncoders
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline

/// Writes the input on the timeline to a script file.
final class ScriptRecorder {
    /// The file that is kept up to date as input arrives.
    var path: String?
    /// True if recordings omit the periods in which nothing happens.
    var skipsIdle: Bool = false
    private let session: PlaybackSession
    /// The state of the timeline when the file was last written, and the clock time of that write.
    private var lastWrite: (revision: Int, stepCount: Int, clock: Double) = (0, 0, 0)

    init(of session: PlaybackSession) { self.session = session }

    /// Rewrites the file at `path` if it is out of date, but only between gestures unless `isFinal` is set. Returns
    /// false if writing failed.
    @discardableResult
    func flushIfNeeded(clock: Double, isFinal: Bool = false) -> Bool {
        guard let path, let timeline = session.live.timeline else { return true }
        let hasChanged = (lastWrite.revision, lastWrite.stepCount) != (timeline.revision, timeline.inputCount)
        // A long recording is slow to serialize, so it is written less often.
        let due = lastWrite.clock + 0.5 + Double(timeline.inputCount) / 5000
        guard isFinal || (hasChanged && !timeline.isPressed) else { return true }
        guard isFinal || clock >= due else {
            session.requestFrame(at: due)
            return true
        }
        lastWrite = (timeline.revision, timeline.inputCount, clock)
        return write(timeline, to: path, isAnnounced: isFinal)
    }

    /// Writes the input so far to a new file beside the scene, without the wait before the first input.
    func writeScript(of timeline: Timeline) {
        let path = session.exportQueue.reservePath(beside: session.live.settings.path, suffix: ".script.yaml")
        write(timeline, to: path, skipsLeadIn: true, isAnnounced: true)
    }

    /// Writes the recording to `path` and returns true on success. With `isAnnounced`, success is reported to the user
    /// too.
    @discardableResult
    private func write(_ timeline: Timeline, to path: String, skipsLeadIn: Bool = false, isAnnounced: Bool) -> Bool {
        let command = session.environment.replayCommand?(session.live.settings, path)
        let heading = command.map { [RecordingFile.heading + $0] } ?? []
        do throws(SystemFailure) {
            guard let text = timeline.recording(heading: heading, skipsIdle: skipsIdle, skipsLeadIn: skipsLeadIn) else {
                throw SystemFailure(
                    "'\(path)' can take no more, as the timeline has forgotten its start; R starts afresh")
            }
            // The user may have edited or replaced the file since the window opened.
            guard RecordingFile.mayReplace(path) else {
                throw SystemFailure("'\(path)' has been edited, so it is left as it is")
            }
            try OutputFile.write(RecordingFile.appendingChecksum(text), to: path)
        } catch {
            session.notify(error.message, isFailure: true)
            return false
        }
        if isAnnounced { session.notify("Wrote \(path)") }
        return true
    }
}
