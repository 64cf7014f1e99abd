import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// Tries changes to a scene's text out on the running scene, and writes them to its files.
final class Workbench {
    private let live: LiveScene
    private(set) var history: EditHistory = EditHistory()
    /// The change that is on show and not yet written.
    private(set) var draft: SceneEdit?
    /// Whether the scene is shown as it was before the thing in hand was changed.
    private(set) var isFlipped: Bool = false
    /// Whether the scene goes back over its input after a change, and does not go on from its state.
    var replays: Bool = false
    /// The scene's files as they were at the flip.
    private var stamps: [String: FileStamp?] = [:]

    init(_ live: LiveScene) { self.live = live }

    func setMark() {
        dropDraft()
        history.setMark()
    }

    @discardableResult
    private func show(_ texts: [String: [UInt8]]) -> Bool {
        live.drafts = texts
        guard live.load(keeping: replays ? .input : .state) else { return false }
        if let loop = live.timeline?.loop { live.timeline?.refreshActivities(in: loop) }
        return true
    }

    /// One that the scene cannot take leaves the last one on show.
    func preview(_ edit: SceneEdit) throws(Refusal) {
        guard edit != draft, draft != nil || !edit.isEmpty else { return }
        guard live.error == nil else { throw Refusal("the scene has an error, which has to be mended first") }
        let last = live.drafts
        var texts: [String: [UInt8]] = [:]
        try edit.apply(to: &texts)
        guard !show(texts) else { return draft = edit }
        let message = live.error?.message ?? "the scene cannot take this value"
        show(last)
        throw Refusal(message)
    }

    /// Gives the names of the files that it has written.
    func commit() throws(Refusal) -> [String] {
        guard let edit = draft else { return [] }
        defer { dropDraft() }
        if !edit.isEmpty { try history.save(edit) }
        return edit.files.map { Files.name(of: $0.path) }
    }

    func dropDraft() {
        guard draft != nil || isFlipped else { return }
        draft = nil
        isFlipped = false
        show([:])
    }

    func flip() throws(Refusal) {
        guard !isFlipped else { return dropDraft() }
        guard history.hasChangedSinceMark else { throw Refusal("nothing has been changed here yet") }
        show(try history.textsAtMark())
        isFlipped = true
        stamps = Dictionary(uniqueKeysWithValues: live.files.map { ($0, FileStamp($0)) })
    }

    /// Whether a save has come since the flip. Word of the window's own last write may arrive after it.
    var isFlipOutdated: Bool { isFlipped && stamps.contains { FileStamp($0) != $1 } }

    func undo() throws(Refusal) {
        dropDraft()
        guard history.canUndo else { throw Refusal("there is nothing to undo") }
        try history.undo()
        show([:])
    }

    func redo() throws(Refusal) {
        dropDraft()
        guard history.canRedo else { throw Refusal("there is nothing to redo") }
        try history.redo()
        show([:])
    }
}
