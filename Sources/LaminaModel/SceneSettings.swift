import LaminaGraphics

/// The settings under which a scene is loaded. Each is a key of the scene, a constant in its formulas, an option of
/// the commands and an axis of a matrix, and all these follow from its `Key`.
package struct SceneSettings: Equatable, Sendable {
    package enum Key: String, CaseIterable, Sendable {
        case platform, model, direction, textScale, reduceMotion

        /// The words that the setting accepts. It is empty for a number.
        package var choices: [String] {
            switch self {
            case .platform: Platform.allCases.map { $0.rawValue }
            case .model: DeviceModel.allCases.map { $0.rawValue }
            case .direction: ["ltr", "rtl"]
            case .textScale: []
            case .reduceMotion: ["false", "true"]
            }
        }

        package var summary: String {
            switch self {
            case .platform: "The system whose push, modal, back gesture and scrolling are the default"
            case .model: "The device whose size, safe area and frame the scene takes"
            case .direction: "The writing direction, by which layers and gestures are mirrored"
            case .textScale: "The factor by which all text is larger"
            case .reduceMotion: "Whether built-in transitions and the kits cross-fade in place of moving"
            }
        }

        /// What the setting accepts, for an error message.
        package var expectation: String {
            self == .textScale ? "a number from 0.25 to 8" : "one of " + choices.joined(separator: ", ")
        }

        /// Returns a value in the form in which it is stored, or nil if the setting does not accept it.
        package func canonical(_ text: String) -> String? {
            guard self == .textScale else { return choices.first { $0 == text.lowercased() } }
            guard let (number, unit) = Lexer.numberLiteral(text), unit == nil || unit == .percent else { return nil }
            let factor = number * (unit?.factor ?? 1)
            return factor >= 0.25 && factor <= 8 ? factor.formatted : nil
        }
    }

    package var platform: Platform = .ios
    /// It is nil if the scene names none.
    package var model: DeviceModel?
    package var isRightToLeft: Bool = false
    package var textScale: Double = 1
    package var reducesMotion: Bool = false

    package init() {}

    /// The model whose frame is drawn around the scene.
    package var device: DeviceModel { model ?? (platform == .android ? .pixel : .iphone) }

    /// A setting as a scene writes it. Text that the key does not accept changes nothing.
    package subscript(key: Key) -> String {
        get {
            switch key {
            case .platform: platform.rawValue
            case .model: model?.rawValue ?? "none"
            case .direction: isRightToLeft ? "rtl" : "ltr"
            case .textScale: textScale.formatted
            case .reduceMotion: reducesMotion ? "true" : "false"
            }
        }
        set {
            guard let text = key.canonical(newValue) else { return }
            switch key {
            case .platform: platform = Platform(rawValue: text) ?? platform
            case .model: model = DeviceModel(rawValue: text)
            case .direction: isRightToLeft = text == "rtl"
            case .textScale: textScale = Lexer.numberLiteral(text)?.0 ?? textScale
            case .reduceMotion: reducesMotion = text == "true"
            }
        }
    }

    /// Returns a setting as formulas read it.
    package func constant(_ key: Key, at location: Location) -> Expression {
        switch key {
        case .platform, .direction: Expression(text: self[key], at: location)
        case .model: Expression(text: device.rawValue, at: location)
        case .textScale: Expression(textScale, at: location)
        case .reduceMotion: Expression(.boolean(reducesMotion), type: .boolean, at: location)
        }
    }
}
