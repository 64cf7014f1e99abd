/// Tells a number with a `rate` from a mapping whose fields are called `value` and `rate`.
final class GrowingState {
    private let document: YAMLNode
    private var verdicts: [String: Bool] = [:]

    init(in documents: [YAMLNode], at location: Location) { document = YAMLNode(.sequence(documents), at: location) }

    var hasAny: Bool { verdicts.values.contains(true) }

    /// It stays a mapping if the scene reads or sets a field of that name, or sets it to a mapping.
    func grows(_ name: String) -> Bool {
        if let known = verdicts[name] { return known }
        var seen: Set<ObjectIdentifier> = []
        func namesField(_ text: String) -> Bool {
            guard text.utf8.count <= 20_000, text.firstRange(of: name) != nil else { return false }
            return ["\(name).value", "\(name).rate", "\(name)["].flatMap { text.ranges(of: $0) }.contains { range in
                text[..<range.lowerBound].last.map { !$0.isLetter && !$0.isNumber && $0 != "_" } ?? true
            }
        }
        func treatsAsMapping(_ node: YAMLNode) -> Bool {
            if let text = node.text { return namesField(text) }
            guard seen.insert(ObjectIdentifier(node)).inserted else { return false }
            return node["set"]?[name]?.entries != nil || (node.items ?? []).contains(where: treatsAsMapping)
                || (node.entries ?? []).contains { namesField($0.key) || treatsAsMapping($0.value) }
        }
        let grows = !treatsAsMapping(document)
        verdicts[name] = grows
        return grows
    }
}
