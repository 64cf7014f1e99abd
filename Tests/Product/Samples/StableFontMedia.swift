import LaminaGraphics
import LaminaMedia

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

    func picture(atPath path: String) throws(FileFailure) -> Picture { try system.picture(atPath: path) }
    func vectorAnimation(atPath path: String) throws(FileFailure) -> any VectorAnimation {
        try system.vectorAnimation(atPath: path)
    }
    func family(inFileAtPath path: String) throws(FileFailure) -> String { try system.family(inFileAtPath: path) }
    func substitute(forFamily family: String) -> String? { system.substitute(forFamily: family) }
    func axes(ofFamily family: String) -> [String] { system.axes(ofFamily: family) }
    func missingCharacter(in text: String) -> Unicode.Scalar? { system.missingCharacter(in: text) }
    func icons() throws(FileFailure) -> (family: String, characters: [String: String]) { try system.icons() }
}
