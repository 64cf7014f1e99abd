import LaminaAuthoring

/// The undo and redo stacks of the edits that the window has written to the scene's files.
struct EditHistory {
    private var undoStack: [SceneEdit] = []
    private var redoStack: [SceneEdit] = []
    /// The depth of the undo stack when the current layer or timing was selected.
    private var mark: Int = 0

    var canUndo: Bool { !undoStack.isEmpty }
    var canRedo: Bool { !redoStack.isEmpty }
    var hasChangedSinceMark: Bool { undoStack.count > mark }

    mutating func setMark() { mark = undoStack.count }

    mutating func save(_ edit: SceneEdit) throws(EditError) {
        undoStack.append(try edit.save())
        redoStack = []
    }

    mutating func undo() throws(EditError) {
        defer { mark = min(mark, undoStack.count) }
        try Self.reverseLast(of: &undoStack, onto: &redoStack)
    }

    mutating func redo() throws(EditError) { try Self.reverseLast(of: &redoStack, onto: &undoStack) }

    /// Reverts the last of `edits` on disk and pushes the inverse onto `others`. An edit that conflicts with a later
    /// change to its line is dropped, so that earlier edits can still be reached.
    private static func reverseLast(of edits: inout [SceneEdit], onto others: inout [SceneEdit]) throws(EditError) {
        guard let last = edits.popLast() else { return }
        do { others.append(try last.inverse.save()) } catch {
            if !error.isConflict { edits.append(last) }
            throw error
        }
    }

    /// Returns the current contents of the edited files, by path, with the edits since the mark reverted.
    func textsAtMark() throws(EditError) -> [String: [UInt8]] {
        var texts: [String: [UInt8]] = [:]
        for edit in undoStack[mark...].reversed() { try edit.inverse.apply(to: &texts) }
        return texts
    }
}
