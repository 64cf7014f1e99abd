import LaminaExport
import LaminaGraphics
import LaminaSystem

/// The settings of the export sheet.
struct ExportChoice: Equatable, Sendable {
    static let formats: [ExportFormat] = [.gif, .mp4, .webp, .svg, .json, .lottie]
    static let scales: [Double] = [0.5, 1, 2, 3]

    var format: ExportFormat = .gif
    /// The pixels per point, or nil for the scene's own scale.
    var scale: Double?
    var showsDevice: Bool = false
    var showsTouches: Bool = false

    var options: ExportOptions {
        var options = ExportOptions(format: format)
        options.scale = scale
        options.showsDevice = showsDevice
        options.showsTouches = showsTouches
        return options
    }
}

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
