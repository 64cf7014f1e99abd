import LaminaGraphics
import LaminaLoader
import LaminaModel

/// The other uses of a shared value, which an edit to it also affects.
package struct ValueUsages: Equatable {
    /// A description of what is shared, such as "token color.accent".
    package let title: String
    /// The locations of the other uses.
    package let locations: [Location]
}

extension EditableValue {
    /// The other uses of this value, or nil if it is not shared.
    package var usages: ValueUsages? { sourceValue.usages }

    /// True if the value is reached through a token, a prop or a YAML anchor.
    package var isNamed: Bool {
        sourceValue.via != nil
            || sourceValue.sceneText.syntaxNode(at: location)?.lineage.contains { $0.anchor != nil } == true
    }
}

extension SourceValue {
    var usages: ValueUsages? {
        func named(_ title: String, where uses: (SyntaxTree.Node) -> Bool) -> ValueUsages {
            let locations =
                sceneText.usageCache[title] ?? sceneText.userSyntaxTrees.flatMap(\.nodes).filter(uses).map(\.start)
            sceneText.usageCache[title] = locations
            return ValueUsages(title: title, locations: locations.filter { $0 != useLocation })
        }
        switch via {
        case .token(let name):
            return named("token \(name)") { $0.refersTo(name) }
        case .formula(let name):
            return named("let \(name)") { $0.refersTo(name) }
        case .prop(let name, let component, isDefault: true):
            return named("default of \(component).\(name)") {
                $0.name == "use" && $0.text == component && $0.parent?["with"]?[name] == nil
            }
        case .prop(let name, let component, isDefault: false):
            return named("prop \(name) of \(component)") {
                $0.refersTo(name) && $0.path.starts(with: ["components", component])
            }
        case nil:
            let syntax = sceneText.syntaxNode(at: node.location)
            if let anchor = syntax?.lineage.compactMap(\.anchor).first {
                return named("anchor &\(anchor)") { $0.kind == .alias(anchor) && $0.start.file === node.location.file }
            }
            guard let path = syntax?.path, path.count > 1, path[0] == "components" || path[0] == "transitions" else {
                return nil
            }
            let (kind, key) = path[0] == "components" ? ("component", "use") : ("transition", "transition")
            let usages = named("\(kind) \(path[1])") { $0.name == key && $0.text == path[1] }
            return usages.locations.count > 1 ? usages : nil
        }
    }
}

extension SyntaxTree.Node {
    /// Returns true if the node's text refers to a name, to a member of it, or to a group that contains it.
    fileprivate func refersTo(_ wanted: String) -> Bool {
        guard let text, text.contains("{") || !["text", "id", "use"].contains(name) else { return false }
        let words = text.split { !$0.isLetter && !$0.isNumber && !"._-".contains($0) }
        return (words + [text[...]]).contains { ($0 + ".").hasPrefix(wanted + ".") || wanted.hasPrefix($0 + ".") }
    }
}
