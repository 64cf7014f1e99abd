import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// What is in hand in the panel and on the timeline, and what the pointer and the keys then do to the scene's text.
final class Editing {
    /// How far the pointer goes before a click becomes a drag.
    private static let slop: Double = 3

    let workbench: Workbench
    let picker: ColorPicker = ColorPicker()
    var inspector: Inspector = Inspector()
    var timelineView: TimelineView = TimelineView()
    var entry: TextEntry?
    var hasDragged: Bool = false
    private(set) var tuning: Tuning?
    /// What the timing in hand has been changed to, even while it is shown as it was.
    private(set) var tunedTiming: Timing?
    private let show: Show
    /// A loop that a press has begun. The timeline keeps its scale until the release.
    private var loopToShow: Range<Time>?

    init(of show: Show) {
        self.show = show
        workbench = Workbench(show.live)
    }

    /// For each frame.
    func followTuning(on timeline: Timeline, isHeld: Bool) {
        if tuning?.follow(timeline, isHeld: isHeld) == false { tuning = nil }
        if !workbench.isFlipped { tunedTiming = tuning?.timing }
    }

    func dropDraft(clock: Double) { attempt(clock: clock) { workbench.dropDraft() } }

    /// Says whether it went well. A refusal is told once, however long a drag goes on meeting it.
    @discardableResult
    func attempt(clock: Double, _ body: () throws -> Void) -> Bool {
        show.transport?.advance(clock: clock, isStirred: true)
        workbench.replays = show.transport?.replaysEdits == true
        defer { show.transport?.fitLoop() }
        do { try body() } catch {
            let message = (error as? Refusal)?.message ?? "\(error)"
            if show.notice?.notice.text != message { show.tell(message, isFailure: true) }
            return false
        }
        return true
    }

    private func commit() throws {
        let names = try workbench.commit()
        show.transport?.fitLoop()
        if let loop = show.live.timeline?.loop, tuning != nil { timelineView.showIfUnfit(loop) }
        if !names.isEmpty { show.tell("Wrote \(names.joined(separator: " and "))") }
    }

    private func change(clock: Double, _ make: () throws -> SceneEdit) -> Bool {
        attempt(clock: clock) {
            try workbench.preview(make())
            try commit()
        }
    }

    // MARK: Handles

    func drag(_ handle: Handle, from start: Point, to point: Point, clock: Double) {
        guard let drag = handle.drag else { return }
        guard hasDragged || handle.isImmediate || (point - start).length >= Self.slop else { return }
        hasDragged = true
        attempt(clock: clock) { try workbench.preview(drag(point - start, point)) }
    }

    func release(_ handle: Handle, clock: Double) {
        if let loop = loopToShow.take() { timelineView.show(show.live.timeline?.loop ?? loop) }
        guard !hasDragged else {
            attempt(clock: clock) { try commit() }
            return
        }
        switch handle.click {
        case .nothing: break
        case .change(let make): _ = change(clock: clock, make)
        case .type(let new): entry = new
        case .pick(let name): picker.toggle(name)
        }
    }

    // MARK: Choosing

    func choose(layer identity: String?, clock: Double) {
        attempt(clock: clock) { workbench.setMark() }
        tuning = nil
        inspector.choose(identity)
    }

    /// Opens a bar's timing and loops its motion. Gives what a drag of the bar then does.
    func choose(_ bar: BarControl, clock: Double) -> Handle? {
        guard let timeline = show.live.timeline else { return nil }
        var activity = bar.activity
        if activity.end != .never {
            if timeline.loop?.contains(activity.start) != true {
                show.transport?.loop(activity, clock: clock)
                loopToShow = timeline.loop
            }
            // The bar may have been noted on an earlier version of the scene.
            if let loop = timeline.loop { timeline.refreshActivities(in: loop) }
            let begun = timeline.activities.filter { $0.start == activity.start && $0.title == activity.title }
            activity = begun.first { $0.timing == activity.timing } ?? begun.first ?? activity
        }
        guard let new = Tuning(activity, on: timeline) else { return nil }
        if tuning?.text.identity != new.text.identity || tuning?.start != new.start {
            workbench.setMark()
            inspector.choose(nil)
            tuning = new
        }
        let length = (activity.end - activity.start - activity.stagger).seconds - new.timing.delay
        return Handle(drag: { travel, _ in
            let seconds = travel.x * bar.secondsInPoint
            guard !bar.isEnd else {
                return try new.edit(
                    to: new.timing.with(pace: (new.timing.pace * (1 + seconds / max(length, 0.01))).rounded(to: 0.01)))
            }
            // A step without a delay goes earlier by its overlap, and back again.
            if let field = new.text.stepFields.last?.field, let overlap = field.seconds, new.timing.delay == 0,
                seconds < overlap
            {
                return try field.edit(toSeconds: (overlap - seconds).rounded(to: 0.01))
            }
            guard !new.text.isRelease else { throw Refusal("a release follows the finger at once, so it has no delay") }
            return try new.edit(to: new.timing.with(delay: (new.timing.delay + seconds).rounded(to: 0.01)))
        })
    }

    /// Writes a knob's value as its first one.
    func keep(_ knob: Knob, clock: Double) {
        let isKept = change(clock: clock) {
            let field = show.live.timeline?.take.scene.text?.firstValue(
                of: knob.variable, isDark: show.live.settings.isDark)
            guard let field else { throw Refusal("the first value of '\(knob.variable.name)' is a formula") }
            switch (knob.value, field.content) {
            case (.number(let number), .number(_, let unit)):
                return try field.edit(to: .number(number / field.factor, unit: unit))
            case (.color(let color), _): return try field.edit(to: .color(color))
            case (.boolean(let isOn), _): return try field.edit(to: .flag(isOn))
            default: return try field.edit(to: .other)
            }
        }
        // What `--set` gave would hide it.
        if isKept, knob.holder == nil { show.live.settings.options.state.removeAll { $0.name == knob.variable.name } }
    }

    // MARK: Typing

    func type(_ key: Keystroke, clock: Double) {
        if key.names.contains("enter") || key.names.contains("tab") {
            return submitEntry(clock: clock, keepsOnFailure: true)
        }
        var key = key
        if key.isControlled, key.names.contains("v") {
            key.text = show.surroundings.clipboard.read().filter { !$0.isNewline }
        }
        let isFilter = entry?.name == TextEntry.filterName
        if key.names.contains("escape") { entry = nil } else { entry?.type(key) }
        if isFilter { inspector.tree.filter = entry?.text ?? "" }
    }

    func submitEntry(clock: Double, keepsOnFailure: Bool = false) {
        guard let typed = entry.take(), let make = typed.change, !typed.isSelected else { return }
        if !change(clock: clock, { try make(typed.text) }), keepsOnFailure { entry = typed }
    }
}
