import LaminaExport
import LaminaGraphics
import LaminaLoader
import LaminaModel

extension Option {
    static let device: Option = Option(name: "device", summary: "Draw the frame of the scene's model around it.")
    fileprivate static let background: Option = Option(
        name: "background", value: "COLOUR",
        summary: "In place of the scene's or its stage's, or behind --device. May be 'clear'.")
    fileprivate static let noStage: Option = Option(name: "no-stage", summary: "Leave out the scene's stage.")
    fileprivate static let touches: Option = Option(name: "touches", summary: "Draw the finger.")
    fileprivate static let cursor: Option = Option(name: "cursor", summary: "Draw the mouse pointer.")
}

/// The validated options by which `render` and `export` put something around a scene, or over it.
struct FramingRequest {
    static let options: [Option] = [.background, .device, .noStage, .touches, .cursor]

    private let arguments: Arguments
    private let background: Color?

    init(_ arguments: Arguments) throws(UsageError) {
        self.arguments = arguments
        let isDark = try arguments.isDark()
        background = try arguments[.background].map { text throws(UsageError) in
            guard let color = Color(spelled: text, isDark: isDark) else {
                throw UsageError(
                    message: "--background takes a colour such as white, '#202024' or clear, not '\(text)'")
            }
            return color
        }
    }

    /// The background goes to whatever lies outermost: the stage, the room around the device, or the scene.
    func loadOptions() throws(UsageError) -> LoadOptions {
        var options = try arguments.loadOptions()
        if arguments[.device] == nil { options.background = background }
        if arguments[.noStage] == nil, arguments[.crop] == nil { options.stageFill = background }
        return options
    }

    func apply(to options: inout ExportOptions) {
        options.deviceBackdrop = background
        options.showsDevice = arguments[.device] != nil
        options.showsStage = arguments[.noStage] == nil
        options.showsTouches = arguments[.touches] != nil
        options.showsCursor = arguments[.cursor] != nil
    }
}
