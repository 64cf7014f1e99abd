import LaminaModel

/// The strategy by which a repeat matches its existing copies to the items of its list.
struct CopyKeying {
    enum Kind {
        /// Each copy shows whichever item is at its index.
        case position
        /// The scene gives a `key`.
        case explicit
        /// Copies are filtered, or a feature needs it, so each has to follow its item even without a `key`.
        case itemID
        /// Copies are letters or words of a text, which enter and exit as the characters change.
        case textUnit
    }

    let kind: Kind
    /// True if a feature of the parent tracks the items.
    let isRequiredByFeature: Bool
    private let repetition: RepeatSpec

    init(_ template: LayerTemplate, _ repetition: RepeatSpec, in parent: Node) {
        self.repetition = repetition
        isRequiredByFeature = parent.anyFeature { $0.tracksItems(of: template, in: parent) }
        if repetition.key != nil {
            kind = .explicit
        } else if template.isTextUnit, template.hasEnterOrExit {
            kind = .textUnit
        } else if repetition.condition != nil || isRequiredByFeature {
            kind = .itemID
        } else {
            kind = .position
        }
    }

    /// Returns an item's key, or nil if copies are matched by index. `probe` is a temporary node in which the item and
    /// its index are set.
    func key(of item: Value, at index: Int, probe: Node) -> String? {
        switch kind {
        case .position: nil
        case .explicit: repetition.key?.text(in: probe)
        case .itemID: item.itemID.map { "#\($0.serial)" } ?? String(index)
        case .textUnit: TextUnitProvider(node: probe).key
        }
    }
}
