/// Describes one kind of action or script step: its key, the keys allowed with it, and its parser.
struct ActionSpec<Result>: Sendable {
    /// Parses an action. `value` is the value of the spec's key, and `entry` is the whole mapping.
    typealias Parser =
        @Sendable (_ reader: SceneReader, _ value: YAMLNode, _ entry: YAMLNode, _ scope: Scope) throws -> Result

    let schemaKey: SchemaKey
    /// The other keys that are allowed in the same mapping.
    let companionKeys: [String]
    let read: Parser

    init(
        _ key: String, _ shape: SchemaKey.Shape = .value, beside companionKeys: [String] = [], _ summary: String,
        read: @escaping Parser
    ) {
        schemaKey = SchemaKey(key, shape, summary)
        self.companionKeys = companionKeys
        self.read = read
    }

    var key: String { schemaKey.name }
}
