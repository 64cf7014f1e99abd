import LaminaGraphics

extension MediaLibrary {
    /// Loads an image. `name` is a path relative to the file that it is written in.
    package func picture(named name: String, at location: Location) throws(Diagnostic) -> Picture {
        do { return try picture(atPath: location.file.path(of: name)) } catch {
            throw Diagnostic("the image '\(name)' \(error.reason)", at: location)
        }
    }

    /// Resolves a font family. If `name` is a font file, loads it and returns the family that it contains.
    package func family(named name: String, at location: Location) throws(Diagnostic) -> String {
        guard name.namesFontFile else { return name }
        do { return try family(inFileAtPath: location.file.path(of: name)) } catch {
            throw Diagnostic("the font '\(name)' \(error.reason)", at: location)
        }
    }

    /// Returns a warning if the family is not installed and another is substituted.
    package func warning(forFamily family: String, at location: Location) -> Diagnostic? {
        substitute(forFamily: family).map {
            Diagnostic(
                "the font family '\(family)' is not installed, so '\($0)' is used", at: location,
                hint: family == Font().family
                    ? "It is in the package fonts-inter." : "Install it, or give a font file as the family.",
                severity: .warning)
        }
    }

    /// Returns warnings about features of the image file that are not rendered.
    package func warnings(forImage name: String, at location: Location) -> [Diagnostic] {
        ((try? picture(named: name, at: location))?.extras.warnings ?? []).map {
            Diagnostic("the image '\(name)' \($0)", at: location, severity: .warning)
        }
    }

    /// Returns a warning if the text has a character that no font covers.
    package func warning(forText text: String, at location: Location) -> Diagnostic? {
        missingCharacter(in: text).map { scalar in
            let digits = String(scalar.value, radix: 16, uppercase: true)
            let isPrivate = scalar.properties.generalCategory == .privateUse
            return Diagnostic(
                "no font has the character U+\(String(repeating: "0", count: max(4 - digits.count, 0)))\(digits), so it shows as a box",
                at: location,
                hint: isPrivate
                    ? "If it is an SF Symbol or the like, use an 'icon' or an SVG."
                    : "Install a font that has it, or give a font file as the family.",
                severity: .warning)
        }
    }

    /// Returns a warning if the font sets a variation axis that its family lacks.
    package func warning(forAxesOf font: Font, at location: Location) -> Diagnostic? {
        let available = axes(ofFamily: font.family)
        let tags = font.axes.split(separator: ",").map { String($0.prefix(4)) }
        return tags.first { !available.contains($0) }.map {
            Diagnostic(
                "this font has no axis '\($0)'", at: location,
                hint: Suggestion.hint(for: $0, among: available) ?? "It is not a variable font.",
                severity: .warning)
        }
    }

    /// Returns the text that draws the named icon in a square of one point.
    package func icon(named name: String, at location: Location) throws(Diagnostic) -> TextRequest {
        let set: (family: String, characters: [String: String])
        do { set = try icons() } catch { throw Diagnostic("the icon font \(error.reason)", at: location) }
        if let character = set.characters[name] ?? SFSymbolMap.icons[name].flatMap({ set.characters[$0] }) {
            var font = Font()
            font.family = set.family
            font.size = 1
            font.lineHeight = 1
            return TextRequest(spans: [TextRequest.Span(text: character, font: font)])
        }
        let names = set.characters.keys.sorted()
        let related = names.filter { $0.split(separator: "_").contains(name[...]) }.sorted { $0.count < $1.count }
            .prefix(4)
        let hint =
            related.isEmpty
            ? Suggestion.hint(for: name, among: names + SFSymbolMap.icons.keys)
            : "Did you mean " + related.map { "'\($0)'" }.joined(separator: " or ") + "?"
        throw Diagnostic("there is no icon '\(name)'", at: location, hint: hint)
    }
}

extension String {
    /// True if this value of `font.family` is a file's path, and not a family's name.
    package var namesFontFile: Bool {
        [".ttf", ".otf", ".ttc", ".woff", ".woff2"].contains(where: lowercased().hasSuffix)
    }
}

extension Path {
    /// Parses SVG path data. `locate` gives the source location of a byte of the data, for errors.
    package static func parse(_ data: String, locate: (Int) -> Location) throws(Diagnostic) -> Path {
        do { return try parse(data) } catch { throw Diagnostic(error.message, at: locate(error.offset)) }
    }
}

extension Expression {
    /// True if every possible result is a constant, and so was validated when the scene was loaded.
    package var isKnownAtLoad: Bool { outcomes.allSatisfy { $0.constant != nil } }
}
