import Foundation
import LaminaGraphics
import LaminaMedia
import TestSupport

/// The system's media, with all text in DejaVu Sans. That font is the same in every distribution.
final class StableFontMedia: MediaLibrary {
    private let system: SystemMedia = SystemMedia()

    func shape(_ request: TextRequest) -> ShapedText {
        var request = request
        request.spans = request.spans.map { span in
            guard span.font.family == Font().family else { return span }
            var font = Font()
            font.family = "DejaVu Sans"
            // Its letters are wider than Inter's, and emoji come from a font that changes too.
            font.size = span.font.size * 0.85
            font.weight = span.font.weight >= 600 ? 700 : 400
            let letters = span.text.unicodeScalars.filter { $0.value < 0x2600 }
            return TextRequest.Span(text: String(String.UnicodeScalarView(letters)), font: font)
        }
        return system.shape(request)
    }

    /// An SVG with text is read from a copy that names the stable font.
    func picture(atPath path: String) throws(FileFailure) -> Picture {
        guard path.hasSuffix(".svg"), let markup = try? String(contentsOfFile: path, encoding: .utf8),
            markup.contains("<text"), let folder = try? Folder()
        else { return try system.picture(atPath: path) }
        let stable = markup.replacing("\"Inter\"", with: "\"DejaVu Sans\"").replacing(/font-weight="\d+"/, with: "")
        _ = try? folder.write(stable, to: "stable.svg")
        defer { withExtendedLifetime(folder) {} }
        return try system.picture(atPath: folder["stable.svg"])
    }

    func vectorAnimation(atPath path: String) throws(FileFailure) -> any VectorAnimation {
        try system.vectorAnimation(atPath: path)
    }
    func family(inFileAtPath path: String) throws(FileFailure) -> String { try system.family(inFileAtPath: path) }
    func substitute(forFamily family: String) -> String? { system.substitute(forFamily: family) }
    func axes(ofFamily family: String) -> [String] { system.axes(ofFamily: family) }
    func missingCharacter(in text: String) -> Unicode.Scalar? { system.missingCharacter(in: text) }
    func icons() throws(FileFailure) -> (family: String, characters: [String: String]) { try system.icons() }
}
