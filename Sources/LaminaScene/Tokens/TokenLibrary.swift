/// Gathers imported tokens into a document like any other that a scene imports.
final class TokenLibrary {
    private let location: Location
    private var value: Expression?
    private var members: [String: TokenLibrary] = [:]
    private var order: [String] = []

    init(at location: Location) { self.location = location }

    /// Of two tokens with one name the later stands. One that shares its name with a group is that group's `$root`.
    func add(_ value: Expression, at path: ArraySlice<String>) {
        guard let name = path.first else { return self.value = value }
        let member = members[name] ?? TokenLibrary(at: value.location)
        if members.updateValue(member, forKey: name) == nil { order.append(name) }
        member.add(value, at: path.dropFirst())
    }

    var document: YAMLNode {
        YAMLNode(.mapping([YAMLNode.Entry(key: "tokens", location: location, value: node)]), at: location)
    }

    private var node: YAMLNode {
        let own = value.map { YAMLNode(.computed($0), at: $0.location) }
        if let own, members.isEmpty { return own }
        var entries = order.compactMap { name in
            members[name].map { YAMLNode.Entry(key: name, location: $0.location, value: $0.node) }
        }
        if let own { entries.append(YAMLNode.Entry(key: "$root", location: own.location, value: own)) }
        return YAMLNode(.mapping(entries), at: location, isTokenGroup: true)
    }
}

/// Why a token cannot be mapped, in words that follow its name.
struct TokenFailure: Error {
    let reason: String

    init(_ reason: String) { self.reason = reason }

    func warning(for name: String, at location: Location) -> Diagnostic {
        Diagnostic("the token '\(name)' \(reason)", at: location, severity: .warning)
    }
}

extension Expression {
    /// A constant, with the type that its value has.
    convenience init(token value: Value, at location: Location) { self.init(value, type: value.type, at: location) }
}

extension Value {
    fileprivate var type: ValueType {
        switch self {
        case .list(let items):
            .list(
                items.dropFirst().reduce(items.first?.type ?? .unknown) { $0.joined(with: $1.type) }, count: items.count
            )
        case .record(let fields): .record(Dictionary(fields.map { ($0.name, $0.value.type) }) { first, _ in first })
        case .adaptive(let light, let dark): light.type.joined(with: dark.type)
        default: scalarType ?? .unknown
        }
    }
}
