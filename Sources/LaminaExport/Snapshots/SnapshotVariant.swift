import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// The suffix of a snapshot's file name, which records how a run's settings differ from the scene's defaults.
package struct SnapshotVariant {
    /// A longer suffix is shortened, so that the whole name fits a file system's 255 bytes.
    private static let maxSuffixLength: Int = 120

    /// The part of the suffix for the appearance: `.dark`, or empty.
    let appearanceSuffix: String
    /// The full suffix for the appearance, settings, size, scale and state, as in `.dark.android.375x667@2x.open=true`.
    let suffix: String

    /// `defaultScene` is the scene as it loads without `options`. If it is nil, every option counts as a difference.
    package init(of configuration: RunConfiguration, options: LoadOptions, comparedWith defaultScene: Scene?) {
        let scene = configuration.scene
        appearanceSuffix = configuration.isDark ? ".dark" : ""
        var suffix = appearanceSuffix
        for key in SceneSettings.Key.allCases {
            guard let word = options.settings[key], word != defaultScene?.settings[key] else { continue }
            // A word says by itself what it sets, but a number or a boolean does not.
            suffix += key == .textScale || key == .reduceMotion ? ".\(key.rawValue)=\(word)" : ".\(word)"
        }
        let sizeWithoutOption = options.settings[.model] == nil ? defaultScene?.size : scene.settings.model?.size
        if scene.size != sizeWithoutOption
            || (scene.size != defaultScene?.size && scene.settings.model == defaultScene?.settings.model),
            options.size != nil || options.settings[.model] != nil, case let size = scene.size
        {
            suffix += ".\(size.x.formatted)x\(size.y.formatted)"
        }
        if let scale = options.scale, scale != defaultScene?.scale { suffix += "@\(scale.formatted)x" }
        for (name, text) in Dictionary(options.state, uniquingKeysWith: { $1 }).sorted(by: <) {
            let values = [scene, defaultScene].map { $0?.root.variables.first { $0.name == name }?.initial.constant }
            guard values[0] == nil || values[0]?.plain(isDark: false) != values[1]?.plain(isDark: false) else {
                continue
            }
            suffix += ".\(Self.escaped(name))=\(Self.escaped(text))"
        }
        self.suffix = suffix.utf8.count <= Self.maxSuffixLength ? suffix : Self.shortened(suffix)
    }

    private static func escaped(_ text: String) -> String {
        text.utf8.map { byte in
            let isSafe = byte < 0x80 && (byte.isIdentifierByte || "-.".utf8.contains(byte))
            return isSafe ? String(Unicode.Scalar(byte)) : "%" + String(0x100 + Int(byte), radix: 16).dropFirst()
        }.joined()
    }

    /// Replaces the end of the suffix with an FNV-1a hash of all of it, which is stable across runs.
    private static func shortened(_ suffix: String) -> String {
        let hash = suffix.utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        return suffix.prefix(maxSuffixLength - 17) + "~" + String(hash, radix: 16)
    }
}
