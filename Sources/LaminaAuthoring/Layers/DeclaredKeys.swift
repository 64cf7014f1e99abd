import LaminaLoader
import LaminaModel

/// The keys that give a layer its values in one place: on the layer itself, in a variant, or in a step of a sequence.
struct DeclaredKeys {
    let entries: [ScopedEntry]
    /// The location of the mapping to which a key is added.
    let location: Location
    let sceneText: SceneText
    let isDark: Bool

    init(_ entries: [ScopedEntry], at location: Location, in sceneText: SceneText, isDark: Bool) {
        self.entries = entries
        self.location = location
        self.sceneText = sceneText
        self.isDark = isDark
    }

    init(_ mapping: YAMLNode, scope: Scope, in sceneText: SceneText, isDark: Bool) {
        self.init((mapping.entries ?? []).map { ($0, scope) }, at: mapping.location, in: sceneText, isDark: isDark)
    }

    /// The mapping in the file, or nil if it is built in or not written out.
    var syntax: SyntaxTree.Node? {
        location.file.isBuiltIn ? nil : sceneText.syntaxNode(at: location).flatMap { $0.kind == .mapping ? $0 : nil }
    }

    /// Returns true if a key's value stands in the mapping itself, and not in a component or behind an alias.
    func isOwn(_ key: String) -> Bool {
        entries.last { $0.entry.key == key }.map { syntax?[key]?.start == $0.entry.value.location } ?? false
    }

    /// Returns the key that holds a dotted name: the name itself, its first part, or `frame` for a part of the box.
    func key(holding name: String) -> String? {
        let first = String(name.prefix { $0 != "." })
        let isBoxPart = Property(key: name)?.boxPart != nil
        return [name, isBoxPart ? "frame" : first].first { key in entries.contains { $0.entry.key == key } }
    }

    /// Returns the value of a dotted name, such as `x` or `shadow.radius`, or nil if it is not given here.
    subscript(name: String) -> SourceValue? {
        guard let key = key(holding: name), let (entry, scope) = entries.last(where: { $0.entry.key == key }) else {
            return nil
        }
        let whole = SourceValue(entry.value, scope: scope, in: sceneText, isDark: isDark)
        let path = key == name ? [name] : name.split(separator: ".").map(String.init)
        var value = path.dropFirst().reduce(Optional(whole)) { $0?.resolved[$1] }
        if key == "frame", let index = Property.box.firstIndex(where: { $0.key == name }) {
            value = whole.resolved.items?.dropFirst(index).first
        }
        // A single key overrides what a component, an anchor or a token gives. A part of a group cannot do that.
        if path.count == 1, syntax != nil, !isOwn(key) || (key != name && whole.text != nil) {
            value?.localPlace = .key(path, of: location)
        }
        return value
    }

    /// Sets a key in the mapping itself. A group that comes from a component is copied first, since a layer's key
    /// replaces the whole of it.
    func set(_ name: String, to literal: YAMLLiteral, with rewriter: inout SourceRewriter) throws(EditError) {
        guard let syntax else { throw EditError("this is built in, so there is no file to change it in") }
        let path = name.split(separator: ".").map(String.init)
        if key(holding: name) == "frame", isOwn("frame"),
            let index = Property.box.firstIndex(where: { $0.key == name }),
            let item = syntax["frame"]?.children.dropFirst(index).first
        {
            return rewriter.replace(item, with: literal)
        }
        guard path.count == 2, !isOwn(path[0]) || syntax[path[0]]?.kind != .mapping,
            let group = self[path[0]]?.resolved,
            group.imported == nil, let inherited = group.node.entries
        else { return try rewriter.set(path, to: literal, in: syntax) }
        let kept = inherited.filter { $0.key != path[1] }.map { ($0.key, YAMLLiteral($0.value)) }
        try rewriter.set([path[0]], to: .mapping(kept + [(path[1], literal)]), in: syntax)
    }

    /// Removes a key from the mapping itself. A `frame` that loses a part becomes single keys.
    func remove(_ name: String, with rewriter: inout SourceRewriter) throws(EditError) {
        let path = name.split(separator: ".").map(String.init)
        if let syntax, let value = path.reduce(Optional(syntax), { $0?[$1] }) {
            return rewriter.removeKey(of: value, inside: syntax)
        }
        guard key(holding: name) == "frame", let frame = syntax?["frame"], frame.children.count == 4 else {
            throw EditError("'\(name)' is not written on this layer, so there is nothing to remove")
        }
        let kept = zip(Property.box, frame.children).filter { $0.0.key != name && syntax?[$0.0.key] == nil }
        rewriter.replaceEntry(frame, with: kept.map { ($0.key, .formula($1.text ?? "0")) })
    }
}
