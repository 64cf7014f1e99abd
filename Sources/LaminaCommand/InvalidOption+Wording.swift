import LaminaLoader

extension LoadOptions.InvalidOption {
    /// The message, led by the flag that gave the option.
    var flaggedMessage: String {
        switch option {
        case .start: "--transition: \(message)"
        case .state: "--set: \(message)"
        case .script: message
        }
    }
}
