import LaminaScene

/// How a repeat tells which of its copies shows which item.
struct CopyKeying {
    enum Kind {
        /// Each copy shows whichever item has its position.
        case position
        /// The scene gives a `key`.
        case written
        /// Copies are left out, reordered or used as particles, so each has to stay with its item even without a key.
        case itemID
        /// Letters and words enter and exit as their characters change.
        case piece
    }

    let kind: Kind
    private let repetition: Repetition

    init(_ template: LayerTemplate, _ repetition: Repetition, in parent: Node) {
        self.repetition = repetition
        if repetition.key != nil {
            kind = .written
        } else if template.isPiece, template.comesAndGoes {
            kind = .piece
        } else if repetition.condition != nil || template.reorderedList != nil || Emitter(of: parent) != nil {
            kind = .itemID
        } else {
            kind = .position
        }
    }

    /// `reader` is a stand-in for the copy, which holds the item and its index.
    func key(of item: Value, at index: Int, reader: Node) -> String? {
        switch kind {
        case .position: nil
        case .written: repetition.key?.text(in: reader)
        case .itemID: item.itemID.map { "#\($0.serial)" } ?? String(index)
        case .piece: PieceLayer(node: reader).key
        }
    }
}
