import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// Holds the selection in the panel and on the timeline, and turns pointer and key input on it into edits of the
/// scene's source.
final class EditController {
    /// How far the pointer must move, in points, before a click becomes a drag.
    private static let slop: Double = 3

    let editSession: EditSession
    let picker: ColorPicker = ColorPicker()
    var inspector: InspectorPanel = InspectorPanel()
    var timelineView: TimelineView = TimelineView()
    /// The text being typed into the panel, if any.
    var entry: TextEntry?
    /// The fields of the last frame, while one of them is being typed into.
    var fields: [TextEntry] = []
    /// The keys that wait for the next frame, because the entry is out of date until then.
    var deferredKeys: [Keystroke]?
    var menu: PopupMenu?
    /// The sections of the panels that the user has opened or folded, against their default.
    var toggledSections: Set<String> = []
    /// True while Alt is held, so that a change leaves shared values alone.
    var isLocal: Bool = false
    var hasDragged: Bool = false
    private(set) var selectedTiming: TimingSelection?
    /// The edited value of the selected timing. It is kept while the original is shown for comparison.
    private(set) var editedTiming: Timing?
    let session: PlaybackSession
    /// A loop started by the current press. The timeline zooms to it only on release, so that its scale does not change
    /// during a drag.
    private var loopToShow: Range<Time>?

    init(of session: PlaybackSession) {
        self.session = session
        editSession = EditSession(session.live)
    }

    /// Updates the selected timing after a reload, and deselects it if it is gone. Call this once per frame.
    func updateSelectedTiming(on timeline: Timeline, keepsScale: Bool) {
        if selectedTiming?.update(timeline, keepsScale: keepsScale) == false { selectedTiming = nil }
        if !editSession.isShowingOriginal { editedTiming = selectedTiming?.timing }
    }

    func discardDraft(clock: Double) { attempt(clock: clock) { editSession.discardDraft() } }

    /// Runs an editing operation and returns true if it succeeded. An error is reported once, however often a drag
    /// repeats it.
    @discardableResult
    func attempt(clock: Double, _ body: () throws -> Void) -> Bool {
        session.transport?.advance(clock: clock, wakes: true)
        editSession.replaysInput = session.transport?.replaysEdits == true
        editSession.isPlaying = session.transport?.isPlaying == true
        defer { session.transport?.updateLoopEnd() }
        do { try body() } catch {
            let message = (error as? EditError)?.message ?? "\(error)"
            if session.notice?.notice.text != message { session.notify(message, isFailure: true) }
            return false
        }
        return true
    }

    func commit() throws {
        let names = try editSession.commit()
        session.transport?.updateLoopEnd()
        if let loop = session.live.timeline?.loop, selectedTiming != nil { timelineView.zoomToFitIfNeeded(loop) }
        if !names.isEmpty { session.notify("Wrote \(names.joined(separator: " and "))") }
    }

    /// Previews and saves an edit in one step. Returns true if it succeeded.
    func applyEdit(clock: Double, _ make: () throws -> SceneEdit) -> Bool {
        attempt(clock: clock) {
            try editSession.preview(make())
            try commit()
        }
    }

    // MARK: Edit controls

    func drag(_ control: EditControl, from start: Point, to point: Point, clock: Double) {
        guard let drag = control.drag else { return }
        guard hasDragged || control.dragsImmediately || (point - start).length >= Self.slop else { return }
        hasDragged = true
        attempt(clock: clock) { try editSession.preview(drag(point - start, point), isLive: control.isLive) }
    }

    func release(_ control: EditControl, clock: Double) {
        if let loop = loopToShow.take() { timelineView.zoomToFit(session.live.timeline?.loop ?? loop) }
        guard !hasDragged else {
            attempt(clock: clock) { try commit() }
            return
        }
        switch control.click {
        case .nothing: break
        case .change(let make): _ = applyEdit(clock: clock, make)
        case .type(let newEntry): entry = newEntry
        case .pick(let name): picker.toggle(name)
        case .menu(let make): menu = make()
        }
    }

    // MARK: Selection

    func select(layer identity: String?, clock: Double) {
        attempt(clock: clock) { editSession.setMark() }
        selectedTiming = nil
        inspector.toggleSelection(identity)
    }

    /// Selects a timeline bar's timing and loops its motion. Returns the control that handles a drag of the bar, or nil
    /// if the timing cannot be edited.
    func select(_ bar: BarControl, clock: Double) -> EditControl? {
        guard let timeline = session.live.timeline else { return nil }
        var activity = bar.activity
        if activity.end != .never {
            if timeline.loop?.contains(activity.start) != true {
                session.transport?.loop(activity, clock: clock)
                loopToShow = timeline.loop
            }
            // The bar may have been recorded with an earlier version of the scene, so look its activity up again.
            if let loop = timeline.loop { timeline.refreshActivities(in: loop) }
            let candidates = timeline.activities.filter { $0.start == activity.start && $0.title == activity.title }
            activity = candidates.first { $0.timing == activity.timing } ?? candidates.first ?? activity
        }
        guard let selection = TimingSelection(activity, on: timeline, isLocal: { [unowned self] in isLocal }) else {
            return nil
        }
        if selectedTiming?.text.identity != selection.text.identity || selectedTiming?.start != selection.start {
            editSession.setMark()
            inspector.toggleSelection(nil)
            selectedTiming = selection
        }
        let length = (activity.nominalEnd - activity.start - activity.stagger).seconds - selection.timing.delay
        return EditControl(drag: { [unowned self] translation, _ in
            let seconds = translation.x * bar.secondsPerPoint
            guard !bar.isEnd else {
                return try selection.edit(
                    to: selection.timing.with(
                        nominalDuration: (selection.timing.nominalDuration * (1 + seconds / max(length, 0.01))).rounded(
                            to: 0.01)))
            }
            // A sequence step with no delay is moved earlier, and back again, by changing its overlap.
            if let field = selection.text.stepValues.last?.field, let overlap = field.seconds,
                selection.timing.delay == 0,
                seconds < overlap
            {
                return try (isLocal ? field.detached : field).edit(toSeconds: (overlap - seconds).rounded(to: 0.01))
            }
            guard !selection.text.isRelease else {
                throw EditError("a release follows the finger at once, so it has no delay")
            }
            return try selection.edit(
                to: selection.timing.with(delay: (selection.timing.delay + seconds).rounded(to: 0.01)))
        })
    }

    /// Writes a knob's current value to the source as the variable's initial value.
    func saveAsInitialValue(_ knob: Knob, clock: Double) {
        let isSaved = applyEdit(clock: clock) {
            let field = session.live.timeline?.configuration.scene.text?.initialValue(
                of: knob.variable, isDark: session.live.settings.isDark)
            guard let field else { throw EditError("the first value of '\(knob.variable.name)' is a formula") }
            switch (knob.value, field.content) {
            case (.number(let number), .number(_, let unit)):
                return try field.edit(to: .number(number / field.unitFactor, unit: unit))
            case (.color(let color), _): return try field.edit(to: .color(color))
            case (.boolean(let isOn), _): return try field.edit(to: .flag(isOn))
            case (.text(let word), _) where !knob.variable.choices.isEmpty: return try field.edit(writing: word)
            default: return try field.edit(to: .other)
            }
        }
        // Remove any override of the variable, which would hide the new initial value.
        if isSaved, knob.owner == nil {
            session.live.settings.options.state.removeAll { $0.name == knob.variable.name }
        }
    }

}
