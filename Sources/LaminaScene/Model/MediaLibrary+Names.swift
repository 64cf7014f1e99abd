import LaminaGraphics

extension MediaLibrary {
    /// `name` is relative to the file that it is written in.
    package func picture(named name: String, at location: Location) throws(Diagnostic) -> Picture {
        do { return try picture(atPath: location.file.path(of: name)) } catch {
            throw Diagnostic("the image '\(name)' \(error.reason)", at: location)
        }
    }

    /// The family of that name, or the one in the font file of that name.
    package func family(named name: String, at location: Location) throws(Diagnostic) -> String {
        guard [".ttf", ".otf", ".ttc", ".woff", ".woff2"].contains(where: name.lowercased().hasSuffix) else {
            return name
        }
        do { return try family(inFileAtPath: location.file.path(of: name)) } catch {
            throw Diagnostic("the font '\(name)' \(error.reason)", at: location)
        }
    }

    package func warning(forFamily family: String, at location: Location) -> Diagnostic? {
        substitute(forFamily: family).map {
            Diagnostic(
                "the font family '\(family)' is not installed, so '\($0)' is used", at: location,
                mend: family == Font().family
                    ? "It is in the package fonts-inter." : "Install it, or give a font file as the family.",
                severity: .warning)
        }
    }

    /// Text that shows the icon in a square of one point.
    package func icon(named name: String, at location: Location) throws(Diagnostic) -> TextRequest {
        let set: (family: String, characters: [String: String])
        do { set = try icons() } catch { throw Diagnostic("the icon font \(error.reason)", at: location) }
        if let character = set.characters[name] ?? SymbolNames.icons[name].flatMap({ set.characters[$0] }) {
            var font = Font()
            font.family = set.family
            font.size = 1
            font.lineHeight = 1
            return TextRequest(spans: [TextRequest.Span(text: character, font: font)])
        }
        let names = set.characters.keys.sorted()
        let related = names.filter { $0.split(separator: "_").contains(name[...]) }.sorted { $0.count < $1.count }
            .prefix(4)
        let mend =
            related.isEmpty
            ? Suggestion.mend(for: name, among: names + SymbolNames.icons.keys)
            : "Did you mean " + related.map { "'\($0)'" }.joined(separator: " or ") + "?"
        throw Diagnostic("there is no icon '\(name)'", at: location, mend: mend)
    }
}

extension Path {
    /// `place` gives the location of a byte of the data.
    package static func parse(_ data: String, place: (Int) -> Location) throws(Diagnostic) -> Path {
        do { return try parse(data) } catch { throw Diagnostic(error.message, at: place(error.offset)) }
    }
}
