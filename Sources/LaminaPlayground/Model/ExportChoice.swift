import LaminaExport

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
