import LaminaExport
import LaminaGraphics
import LaminaSystem

/// What the window remembers from one run to the next.
struct Preferences: Equatable {
    /// The sizes to which the user has dragged the panels, in points.
    var panelSizes: [WindowLayout.Divider: Double] = [:]
    var export: ExportChoice = ExportChoice()

    /// Reads the preferences. Whatever is missing or invalid keeps its default.
    init(contentsOf path: String?) {
        guard let json = path.flatMap({ try? Files.read($0, limit: 1 << 16) }).flatMap(JSON.init(parsing:)) else {
            return
        }
        for divider in WindowLayout.Divider.allCases { panelSizes[divider] = json[divider.rawValue]?.number }
        export.format = ExportChoice.formats.first { $0.rawValue == json["format"]?.text } ?? .gif
        export.scale = ExportChoice.scales.first { $0 == json["scale"]?.number }
        export.showsDevice = json["device"] == .boolean(true)
        export.showsTouches = json["touches"] == .boolean(true)
    }

    func write(to path: String) throws(SystemFailure) {
        var members: [(String, JSON)] = [
            ("format", .text(export.format.rawValue)), ("scale", export.scale.map(JSON.number) ?? .null),
            ("device", .boolean(export.showsDevice)), ("touches", .boolean(export.showsTouches)),
        ]
        for divider in WindowLayout.Divider.allCases {
            if let size = panelSizes[divider] { members.append((divider.rawValue, .number(size))) }
        }
        Files.makeFolder(Files.folder(of: path))
        try OutputFile.write(Array((JSON(members).serialized() + "\n").utf8), to: path)
    }
}
