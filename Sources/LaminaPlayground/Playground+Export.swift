import LaminaExport
import LaminaGraphics
import LaminaTimeline

extension Playground {
    /// Closes the export menu. With a format, it writes the loop, or else the last interaction.
    func chooseExport(_ format: ExportFormat?, clock: Double) {
        overlays.enabled.remove(.exportMenu)
        guard let format, let timeline = live.timeline else { return }
        session.transport?.advance(clock: clock)
        let recent = max(timeline.now - Time(seconds: 3), timeline.start)..<timeline.now
        let range = timeline.loop ?? session.transport?.lastInteraction(upTo: timeline.now)?.range ?? recent
        let path = session.exportQueue.reservePath(beside: live.settings.path, suffix: "." + format.rawValue)
        session.notify("Writing \(path)…")
        session.exportQueue.write(
            format, of: timeline.makeConfiguration(from: range.lowerBound, to: range.upperBound), range: range, to: path
        )
    }
}
