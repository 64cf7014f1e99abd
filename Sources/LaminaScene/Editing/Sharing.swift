import LaminaGraphics

/// What else a change to a value reaches.
package struct Sharing: Equatable {
    /// Such as "token color.accent".
    package let title: String
    /// The other places that use it.
    package let users: [Location]
}

extension Field {
    /// Nil for a value that stands for itself alone.
    package var sharing: Sharing? { written.sharing }

    /// Whether a token, a prop or an anchor stands for it.
    package var isNamed: Bool {
        written.via != nil || written.text.piece(at: location)?.lineage.contains { $0.anchor != nil } == true
    }
}

extension Written {
    var sharing: Sharing? {
        func named(_ title: String, where uses: (Outline.Piece) -> Bool) -> Sharing {
            let users = text.knownUsers[title] ?? text.ownOutlines.flatMap(\.pieces).filter(uses).map(\.start)
            text.knownUsers[title] = users
            return Sharing(title: title, users: users.filter { $0 != use })
        }
        switch via {
        case .token(let name):
            return named("token \(name)") { $0.mentions(name) }
        case .prop(let name, let component, isDefault: true):
            return named("default of \(component).\(name)") {
                $0.name == "use" && $0.text == component && $0.parent?["with"]?[name] == nil
            }
        case .prop(let name, let component, isDefault: false):
            return named("prop \(name) of \(component)") {
                $0.mentions(name) && $0.path.starts(with: ["components", component])
            }
        case nil:
            let piece = text.piece(at: node.location)
            if let anchor = piece?.lineage.compactMap(\.anchor).first {
                return named("anchor &\(anchor)") { $0.kind == .alias(anchor) && $0.start.file === node.location.file }
            }
            guard let path = piece?.path, path.count > 1, path[0] == "components" || path[0] == "transitions" else {
                return nil
            }
            let (kind, key) = path[0] == "components" ? ("component", "use") : ("transition", "transition")
            let sharing = named("\(kind) \(path[1])") { $0.name == key && $0.text == path[1] }
            return sharing.users.count > 1 ? sharing : nil
        }
    }
}

extension Outline.Piece {
    /// Whether it reads a name, a part of that, or a group that holds it.
    fileprivate func mentions(_ wanted: String) -> Bool {
        guard let text, text.contains("{") || !["text", "id", "use"].contains(name) else { return false }
        let words = text.split { !$0.isLetter && !$0.isNumber && !"._-".contains($0) }
        return (words + [text[...]]).contains { ($0 + ".").hasPrefix(wanted + ".") || wanted.hasPrefix($0 + ".") }
    }
}
