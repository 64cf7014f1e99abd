/// The operating system whose navigation and scrolling a scene imitates.
package enum Platform: String, CaseIterable, Sendable {
    case ios, ios26, android

    /// The name of the transition that a push takes by default.
    package var pushTransition: String { rawValue }
}

/// The settings under which a scene is loaded. Each is a key of the scene, a constant in its formulas and an option of
/// the commands, and all three follow from its `Key`.
package struct SceneSettings: Equatable, Sendable {
    package enum Key: String, CaseIterable, Sendable {
        case platform

        /// The words that the setting accepts.
        package var choices: [String] {
            switch self {
            case .platform: Platform.allCases.map { $0.rawValue }
            }
        }

        package var summary: String {
            switch self {
            case .platform: "The system whose push, modal, back gesture and scrolling are the default"
            }
        }
    }

    package var platform: Platform = .ios

    package init() {}

    /// A setting as a scene writes it. Text that is not among the key's choices changes nothing.
    package subscript(key: Key) -> String {
        get {
            switch key {
            case .platform: platform.rawValue
            }
        }
        set {
            switch key {
            case .platform: platform = Platform(rawValue: newValue) ?? platform
            }
        }
    }

    /// Returns a setting as formulas read it.
    package func constant(_ key: Key, at location: Location) -> Expression {
        switch key {
        case .platform: Expression(text: platform.rawValue, at: location)
        }
    }
}
