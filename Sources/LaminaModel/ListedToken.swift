/// An evaluated token, as listed for lints and for the hand-off.
package struct ListedToken: Sendable {
    package enum Content: Sendable {
        case value(Value)
        case timing(Timing)
        case curve(Curve)
    }

    /// The token's full dotted name, including its groups.
    package let name: String
    package let content: Content
    package let location: Location
    /// True if the token is declared in the scene's own file and nothing reads it.
    package let isUnused: Bool

    package init(name: String, content: Content, location: Location, isUnused: Bool) {
        self.name = name
        self.content = content
        self.location = location
        self.isUnused = isUnused
    }
}
