import LaminaGraphics
import LaminaRuntime
import LaminaScene

// What the pointer and the keys do to the scene's text.
extension Playground {
    /// How far the pointer goes before a click becomes a drag.
    private static let slop: Double = 3

    /// Says whether it went well. A refusal is told once, however long a drag goes on meeting it.
    @discardableResult
    func attempt(clock: Double, _ body: () throws -> Void) -> Bool {
        transport?.advance(clock: clock, isStirred: true)
        workbench.replays = transport?.replaysEdits == true
        defer { transport?.fitLoop() }
        do { try body() } catch {
            let message = (error as? Refusal)?.message ?? "\(error)"
            if notice?.notice.text != message { tell(message, isFailure: true) }
            return false
        }
        return true
    }

    private func commit() throws {
        let names = try workbench.commit()
        transport?.fitLoop()
        if let loop = live.timeline?.loop, tuning != nil { timelineView.showIfUnfit(loop) }
        if !names.isEmpty { tell("Wrote \(names.joined(separator: " and "))") }
    }

    func change(clock: Double, _ make: () throws -> SceneEdit) -> Bool {
        attempt(clock: clock) {
            try workbench.preview(make())
            try commit()
        }
    }

    // MARK: Handles

    func drag(_ handle: Handle, to point: Point, clock: Double) {
        guard let start = grip?.start, let drag = handle.drag else { return }
        guard hasDragged || handle.isImmediate || (point - start).length >= Self.slop else { return }
        hasDragged = true
        attempt(clock: clock) { try workbench.preview(drag(point - start, point)) }
    }

    func release(_ handle: Handle, clock: Double) {
        if let loop = loopToShow.take() { timelineView.show(live.timeline?.loop ?? loop) }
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
        guard let timeline = live.timeline else { return nil }
        var activity = bar.activity
        if activity.end != .never {
            if timeline.loop?.contains(activity.start) != true {
                transport?.loop(activity, clock: clock)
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
            let field = live.timeline?.take.scene.text?.firstValue(of: knob.variable, isDark: live.settings.isDark)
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
        if isKept, knob.holder == nil { live.settings.options.state.removeAll { $0.name == knob.variable.name } }
    }

    // MARK: Typing

    func type(_ key: Keystroke, clock: Double) {
        if key.names.contains("enter") || key.names.contains("tab") {
            return submitEntry(clock: clock, keepsOnFailure: true)
        }
        var key = key
        if key.isControlled, key.names.contains("v") {
            key.text = surroundings.clipboard.read().filter { !$0.isNewline }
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
