import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// The part of a snapshot's file name that tells the settings of a run from the scene's own.
package struct SnapshotVariant {
    /// A longer suffix is shortened, so that the whole name fits a file system's 255 bytes.
    private static let longestSuffix: Int = 120

    /// Names the appearance alone.
    let appearanceSuffix: String
    /// Names the appearance, the size, the scale and the state, as in `.dark.375x667@2x.open=true`.
    let suffix: String

    /// `own` is the scene as it loads without the options. If it is nil, every option counts as a difference.
    package init(of take: Take, options: LoadOptions, comparedWith own: Scene?) {
        let scene = take.scene
        appearanceSuffix = take.isDark ? ".dark" : ""
        var suffix = appearanceSuffix
        if let size = options.size, size != own?.size { suffix += ".\(size.x.formatted)x\(size.y.formatted)" }
        if let scale = options.scale, scale != own?.scale { suffix += "@\(scale.formatted)x" }
        for (name, text) in Dictionary(options.state, uniquingKeysWith: { $1 }).sorted(by: <) {
            let values = [scene, own].map { $0?.root.variables.first { $0.name == name }?.initial.constant }
            guard values[0] == nil || values[0]?.plain(isDark: false) != values[1]?.plain(isDark: false) else {
                continue
            }
            suffix += ".\(Self.escaped(name))=\(Self.escaped(text))"
        }
        self.suffix = suffix.utf8.count <= Self.longestSuffix ? suffix : Self.shortened(suffix)
    }

    private static func escaped(_ text: String) -> String {
        text.utf8.map { byte in
            let isSafe = byte < 0x80 && (byte.isInName || "-.".utf8.contains(byte))
            return isSafe ? String(Unicode.Scalar(byte)) : "%" + String(0x100 + Int(byte), radix: 16).dropFirst()
        }.joined()
    }

    /// Replaces the end with an FNV-1a hash of the whole, which is the same in every run.
    private static func shortened(_ suffix: String) -> String {
        let hash = suffix.utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        return suffix.prefix(longestSuffix - 17) + "~" + String(hash, radix: 16)
    }
}
