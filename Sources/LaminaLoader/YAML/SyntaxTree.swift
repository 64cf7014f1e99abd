import LaminaGraphics
import LaminaModel

/// The concrete syntax tree of a YAML file: its values with their source ranges, with aliases and merges left
/// unresolved.
package final class SyntaxTree {
    /// A scalar, an alias, a sequence or a mapping, with its source range.
    package final class Node {
        package enum Kind: Equatable { case scalar(String, isPlain: Bool), alias(String), sequence, mapping }

        package let kind: Kind
        package let isFlow: Bool
        package let anchor: String?
        /// The start of the node, including its anchor if it has one.
        package let start: Location
        package fileprivate(set) var end: Location
        /// The node's key, if it is a value in a mapping.
        package fileprivate(set) var key: Node?
        /// A list's items, or a mapping's values.
        package fileprivate(set) var children: [Node] = []
        package fileprivate(set) weak var parent: Node?
        fileprivate var indexInParent: Int = 0

        fileprivate init(_ kind: Kind, isFlow: Bool = false, _ event: YAMLParser.Event) {
            self.kind = kind
            self.isFlow = isFlow
            anchor = if case .alias = kind { nil } else { event.anchor }
            start = event.start
            end = event.end
        }

        package var text: String? { if case .scalar(let text, _) = kind { text } else { nil } }
        package var name: String? { key?.text }
        package subscript(name: String) -> Node? { children.first { $0.name == name } }

        /// This node, followed by its ancestors.
        package var lineage: some Sequence<Node> { sequence(first: self, next: \.parent) }

        /// The keys and list indices that lead from the root to this node.
        package var path: [String] { lineage.dropLast().map { $0.name ?? String($0.indexInParent) }.reversed() }
    }

    package let file: SourceFile
    /// All nodes except keys, in pre-order.
    package private(set) var nodes: [Node] = []
    /// The location of the syntax error, if there is one. The text before it has been parsed.
    package private(set) var failure: Location?
    /// Lookup tables by location. They are built on first use, which in an editor never happens.
    private var lookupTables: (byStart: [Location: Node], byKey: [Location: Node])?

    package init(of file: SourceFile) {
        self.file = file
        YAMLParser.with(file) { parser in
            do throws(YAMLParser.Failure) { try read(from: parser) } catch { failure = error.context ?? error.location }
        }
    }

    package var root: Node? { nodes.first }

    package func node(at location: Location) -> Node? { indexed().byStart[location] }
    package func value(ofKeyAt location: Location) -> Node? { indexed().byKey[location] }

    private func indexed() -> (byStart: [Location: Node], byKey: [Location: Node]) {
        if let lookupTables { return lookupTables }
        var byStart: [Location: Node] = [:]
        var byKey: [Location: Node] = [:]
        for node in nodes {
            if byStart[node.start] == nil { byStart[node.start] = node }
            if let key = node.key { byKey[key.start] = node }
        }
        lookupTables = (byStart, byKey)
        return (byStart, byKey)
    }

    private func read(from parser: YAMLParser) throws(YAMLParser.Failure) {
        var open: [Node] = []
        var key: Node?
        defer { for node in open.reversed() { node.end = node.children.last?.end ?? node.end } }
        while open.count <= 3 * Limits.nesting, nodes.count <= Limits.valuesInFile {
            let event = try parser.next()
            let node: Node
            switch event.kind {
            case .streamEnd: return
            case .documentStart, .other: continue
            case .collectionEnd:
                // libyaml ends a block where the next thing begins, which may be many comments later.
                if let last = open.popLast() {
                    last.end = event.start == event.end ? last.children.last?.end ?? event.end : event.end
                }
                key = nil
                continue
            case .scalar(let text, let isPlain): node = Node(.scalar(text, isPlain: isPlain), event)
            case .alias: node = Node(.alias(event.anchor ?? ""), event)
            case .sequenceStart(let isFlow): node = Node(.sequence, isFlow: isFlow, event)
            case .mappingStart(let isFlow): node = Node(.mapping, isFlow: isFlow, event)
            }
            let isCollection = node.kind == .sequence || node.kind == .mapping
            node.parent = open.last
            if open.last?.kind == .mapping, key == nil, !isCollection {
                key = node
                continue
            }
            node.key = key.take()
            add(node)
            if isCollection { open.append(node) }
        }
    }

    private func add(_ node: Node) {
        node.indexInParent = node.parent?.children.count ?? 0
        node.parent?.children.append(node)
        nodes.append(node)
    }
}
