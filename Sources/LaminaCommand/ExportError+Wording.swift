import LaminaExport
import LaminaGraphics
import LaminaModel
import LaminaSystem

extension ExportError {
    private static let endHint: String = "Say how long with --to, as in --to 3s, or find a loop with --seamless."

    /// Returns the error to report, which names the flags that would help.
    func worded(for format: ExportFormat) -> any Error {
        switch self {
        case .unknownScreen(let name, let known):
            UsageError(
                message: "--transition: the scene has no screen '\(name)'",
                hint: Suggestion.hint(for: name, among: known))
        case .unknownTransition(let name, let known):
            UsageError(
                message: "--transition: the scene has no transition '\(name)'",
                hint: Suggestion.hint(for: name, among: known))
        case .readsTime(let location):
            Diagnostic("the scene reads 'time', so it never comes to rest", at: location, hint: Self.endHint)
        case .endlessActions(let location):
            Diagnostic("the scene's actions go on and on, so it never comes to rest", at: location, hint: Self.endHint)
        case .noSeamlessRange(let location):
            Diagnostic(
                "no stretch of up to a minute repeats", at: location,
                hint: "Give the endless animations lengths that fit into one another, or use --to.")
        case .startAfterEnd(let start, let end):
            UsageError(
                message: "--from \(start.seconds.formatted)s lies after the end at \(end.seconds.formatted)s",
                hint: "Give a later --to.")
        case .tooManyFrames(let count, let location):
            Diagnostic(
                "an export of \(count.grouped) frames is over the limit of \(Limits.frames.grouped)", at: location,
                hint: "Give an earlier --to, or a lower --fps.")
        case .cropLayerNotShown(let address, let location):
            Diagnostic(
                "--crop: no layer '\(address)' shows in this export", at: location,
                hint: "To list the addresses: lamina inspect \(location.file.path.shellPath)")
        case .filmstripTooLarge(let limitError, let location):
            Diagnostic(limitError, at: location, hint: "Give a smaller --width, or fewer --stages.")
        case .tooManyChanges(let limit, let location):
            Diagnostic(
                "the layers change over \(limit.grouped) times, which is the limit for a Lottie or an SVG",
                at: location,
                hint: "Give an earlier --to, or export a video.")
        case .overSizeLimit(let limit, let smallest, let keepsWidth, let keepsRate):
            SystemFailure(
                "no \(format.displayName) fits in \(limit.byteSize): the smallest has \(smallest.byteSize)\n  "
                    + Self.sizeHint(keepsWidth: keepsWidth, keepsRate: keepsRate))
        }
    }

    private static func sizeHint(keepsWidth: Bool, keepsRate: Bool) -> String {
        let given = [keepsWidth ? "the size" : nil, keepsRate ? "the frame rate" : nil].compactMap(\.self)
        let advice = given.isEmpty ? "Export" : "Leave \(given.joined(separator: " and ")) open, or export"
        return "\(advice) less with --to."
    }
}

extension ExportFormat {
    fileprivate var displayName: String { self == .webp ? "WebP" : rawValue.uppercased() }
}
