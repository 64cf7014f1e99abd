import LaminaGraphics
import LaminaModel

/// A JSON or YAML file that `data` makes a constant. Nothing in it is a formula, and no key is special.
struct DataFile {
    /// The key and the file's name under `data`.
    let entry: YAMLNode.Entry
    let value: Expression

    init(_ entry: YAMLNode.Entry, content: YAMLNode) throws(Diagnostic) {
        guard content.entries != nil || content.items != nil else {
            throw entry.value.error("this file holds no mapping or list", hint: "A data file is JSON or YAML.")
        }
        guard content.nodeCount <= Limits.expansion else {
            throw entry.value.error("this file holds over \(Limits.expansion.grouped) values")
        }
        let (value, type) = Self.constant(content)
        self.entry = entry
        self.value = Expression(value, type: type, at: entry.location)
    }

    private static func constant(_ node: YAMLNode) -> (value: Value, type: ValueType) {
        if let items = node.items?.map(constant) {
            return (.list(items.map(\.value)), .list(commonType(of: items.map(\.type)), count: items.count))
        }
        if let fields = node.entries?.map({ (name: $0.key, content: constant($0.value)) }) {
            let types = fields.reduce(into: [:]) { $0[$1.name] = $1.content.type }
            return (.record(fields.map { Value.Field(name: $0.name, value: $0.content.value) }), .record(types))
        }
        let text = node.text ?? ""
        let isNull = !node.isQuoted && (text == "null" || text == "~")
        return isNull ? (.text(""), .text) : Value.literal(text, isQuoted: node.isQuoted)
    }

    /// Joins records field by field. To join them in pairs would copy all the fields so far for each record, and rows
    /// may each have keys of their own.
    private static func commonType(of types: [ValueType]) -> ValueType {
        guard let first = types.first else { return .unknown }
        guard case .record = first else { return types.dropFirst().reduce(first) { $0.joined(with: $1) } }
        var typesByField: [String: [ValueType]] = [:]
        for type in types {
            guard case .record(let fields) = type else { return .unknown }
            for (name, field) in fields { typesByField[name, default: []].append(field) }
        }
        return .record(typesByField.mapValues(commonType))
    }
}
