import LaminaLoader
import LaminaModel

/// Builds a scene document with a `tokens` tree from imported tokens, so that they can be read like any other import.
final class TokenLibrary {
    private let location: Location
    private var value: Expression?
    private var members: [String: TokenLibrary] = [:]
    private var order: [String] = []

    init(at location: Location) { self.location = location }

    /// Adds a token, replacing an earlier one of the same name. A token that has the name of a group becomes that
    /// group's `$root`.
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

/// The reason that a token cannot be converted, worded to follow the token's name in a message.
package struct TokenError: Error {
    let reason: String

    init(_ reason: String) { self.reason = reason }

    func warning(for name: String, at location: Location) -> Diagnostic {
        Diagnostic("the token '\(name)' \(reason)", at: location, severity: .warning)
    }
}

extension Expression {
    /// Makes a constant whose type is inferred from its value.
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
