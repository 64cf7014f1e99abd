import LaminaAuthoring
import LaminaGraphics
import LaminaRuntime
import LaminaSystem

/// Previews source edits on the running scene, and writes them to its files.
final class EditSession {
    private let live: LiveScene
    private(set) var history: EditHistory = EditHistory()
    /// The edit that is being previewed and has not been saved yet.
    private(set) var draft: SceneEdit?
    /// True while the scene is shown as it was before the current selection was edited.
    private(set) var isShowingOriginal: Bool = false
    /// True if the scene replays its input after an edit, rather than continuing from its current state.
    var replaysInput: Bool = false
    /// True while the scene's time runs.
    var isPlaying: Bool = true
    private var livePreview: LivePreview?
    /// The stamps of the scene's files at the time when the original was shown.
    private var stamps: [String: FileStamp?] = [:]

    init(_ live: LiveScene) { self.live = live }

    /// Makes the current source the original for later comparisons.
    func setMark() {
        discardDraft()
        history.setMark()
    }

    @discardableResult
    private func reload(_ texts: [String: [UInt8]], with preview: LivePreview? = nil) -> Bool {
        live.drafts = texts
        livePreview = preview
        live.liveNumbers = preview?.numbers
        guard live.load(keeping: replaysInput ? .input : .state) else { return false }
        if let loop = live.timeline?.loop { live.timeline?.refreshActivities(in: loop) }
        return true
    }

    /// Applies an edit to the running scene without saving it. If the scene rejects it, the previous preview stays.
    /// With `isLive`, the scene is not loaded again while one edit differs from the last only in its numbers.
    func preview(_ edit: SceneEdit, isLive: Bool = false) throws(EditError) {
        guard edit != draft, draft != nil || !edit.isEmpty else { return }
        guard live.error == nil else { throw EditError("the scene has an error, which has to be fixed first") }
        let pattern = isLive ? EditPattern(edit, after: livePreview?.pattern) : nil
        if let pattern, let livePreview, let timeline = live.timeline,
            livePreview.show(pattern, on: timeline, replaysInput: replaysInput, isPlaying: isPlaying)
        {
            return draft = edit
        }
        let last = (texts: live.drafts, preview: livePreview)
        var texts: [String: [UInt8]] = [:]
        try edit.apply(to: &texts)
        // A number that has to be constant cannot be live, and nor can one in a file that has been saved meanwhile.
        if let pattern, edit.gives(texts), reload(texts, with: LivePreview(pattern)) { return draft = edit }
        guard !reload(texts) else { return draft = edit }
        let message = live.error?.message ?? "the scene cannot take this value"
        reload(last.texts, with: last.preview)
        throw EditError(message)
    }

    /// True while a drag's numbers go to the running scene directly.
    var isPreviewLive: Bool { livePreview != nil }

    /// Loads the scene again, as after a change of its settings.
    func refresh() { reload(live.drafts, with: livePreview) }

    /// Saves the draft and returns the names of the files written.
    func commit() throws(EditError) -> [String] {
        guard let edit = draft else { return [] }
        defer { discardDraft() }
        if !edit.isEmpty { try history.save(edit) }
        return edit.files.map { Files.name(of: $0.path) }
    }

    func discardDraft() {
        guard draft != nil || isShowingOriginal else { return }
        draft = nil
        isShowingOriginal = false
        reload([:])
    }

    /// Switches between the edited scene and the scene as it was at the mark.
    func toggleOriginal() throws(EditError) {
        guard !isShowingOriginal else { return discardDraft() }
        guard history.hasChangedSinceMark else { throw EditError("nothing has been changed here yet") }
        reload(try history.textsAtMark())
        isShowingOriginal = true
        stamps = Dictionary(uniqueKeysWithValues: live.files.map { ($0, FileStamp($0)) })
    }

    /// True if a file has been saved since the original was shown. It compares stamps, because the notification of the
    /// window's own last write may arrive late.
    var isOriginalStale: Bool { isShowingOriginal && stamps.contains { FileStamp($0) != $1 } }

    func undo() throws(EditError) {
        discardDraft()
        guard history.canUndo else { throw EditError("there is nothing to undo") }
        try history.undo()
        reload([:])
    }

    func redo() throws(EditError) {
        discardDraft()
        guard history.canRedo else { throw EditError("there is nothing to redo") }
        try history.redo()
        reload([:])
    }
}
