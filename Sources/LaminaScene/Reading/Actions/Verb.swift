/// A row of the table of actions, or of script steps.
struct Verb<Result>: Sendable {
    typealias Reading =
        @Sendable (_ reader: SceneReader, _ value: YAMLNode, _ entry: YAMLNode, _ scope: Scope) throws -> Result

    let row: Key
    /// The keys that may stand beside it.
    let companions: [String]
    let read: Reading

    init(
        _ key: String, _ shape: Key.Shape = .value, beside companions: [String] = [], _ summary: String,
        read: @escaping Reading
    ) {
        row = Key(key, shape, summary)
        self.companions = companions
        self.read = read
    }

    var key: String { row.name }
}
