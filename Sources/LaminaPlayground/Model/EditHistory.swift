import LaminaScene

/// The changes that the window has written, to undo them and do them again.
struct EditHistory {
    private var done: [SceneEdit] = []
    private var undone: [SceneEdit] = []
    /// How many had been done when the thing in hand was chosen.
    private var mark: Int = 0

    var canUndo: Bool { !done.isEmpty }
    var canRedo: Bool { !undone.isEmpty }
    var hasChangedSinceMark: Bool { done.count > mark }

    mutating func setMark() { mark = done.count }

    mutating func save(_ edit: SceneEdit) throws(Refusal) {
        done.append(try edit.save())
        undone = []
    }

    mutating func undo() throws(Refusal) {
        defer { mark = min(mark, done.count) }
        try Self.reverseLast(of: &done, onto: &undone)
    }

    mutating func redo() throws(Refusal) { try Self.reverseLast(of: &undone, onto: &done) }

    /// One whose line has been written anew is dropped, so that those before it can still be reached.
    private static func reverseLast(of edits: inout [SceneEdit], onto others: inout [SceneEdit]) throws(Refusal) {
        guard let last = edits.popLast() else { return }
        do { others.append(try last.inverse.save()) } catch {
            if !error.isConflict { edits.append(last) }
            throw error
        }
    }

    /// The files as they are now, but without the changes since the mark.
    func textsAtMark() throws(Refusal) -> [String: [UInt8]] {
        var texts: [String: [UInt8]] = [:]
        for edit in done[mark...].reversed() { try edit.inverse.apply(to: &texts) }
        return texts
    }
}
