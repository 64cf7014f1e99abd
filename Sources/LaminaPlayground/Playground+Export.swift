import LaminaExport
import LaminaGraphics
import LaminaTimeline

extension Playground {
    /// The range that an export covers: the loop, or else the last interaction, or else the last three seconds.
    var exportRange: Range<Time>? {
        guard let timeline = live.timeline else { return nil }
        let recent = max(timeline.now - Time(seconds: 3), timeline.start)..<timeline.now
        return timeline.loop ?? session.transport?.lastInteraction(upTo: timeline.now)?.range ?? recent
    }

    func press(_ button: ExportSheet.Button, clock: Double) {
        switch button {
        case .format(let format): session.preferences.export.format = format
        case .scale(let scale): session.preferences.export.scale = scale
        case .device: session.preferences.export.showsDevice.toggle()
        case .touches: session.preferences.export.showsTouches.toggle()
        case .close:
            overlays.enabled.remove(.exportSheet)
            return
        case .write:
            overlays.enabled.remove(.exportSheet)
            return export(clock: clock)
        }
        session.savePreferences()
    }

    private func export(clock: Double) {
        session.transport?.advance(clock: clock)
        // A held variant would be on in every frame, and hide the motion that leads to it.
        canvasEditor.releaseHeldVariant(clock: clock)
        guard let timeline = live.timeline, let range = exportRange else { return }
        let choice = session.preferences.export
        let path = session.exportQueue.reservePath(beside: live.settings.path, suffix: "." + choice.format.rawValue)
        session.notify("Writing \(path)…")
        let configuration = timeline.makeConfiguration(from: range.lowerBound, to: range.upperBound)
        session.exportQueue.write(choice, of: configuration, range: range, to: path)
    }
}
