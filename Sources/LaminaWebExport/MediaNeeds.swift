import LaminaArchive
import LaminaGraphics
import LaminaModel
import LaminaSystem

/// A media library that notes all that is asked of it, which is what a page has to carry. It takes the paths that a
/// page uses, in which an alias stands for each folder.
final class MediaNeeds: MediaLibrary {
    /// What the page needs of one font.
    struct FontUse {
        var texts: Set<String> = []
        /// True if the font may show text that is not among `texts`.
        var isOpen: Bool = false
        /// True if that may be any text, and not only other numbers.
        var hasUnknownText: Bool = false

        mutating func formUnion(_ other: FontUse) {
            texts.formUnion(other.texts)
            isOpen = isOpen || other.isOpen
            hasUnknownText = hasUnknownText || other.hasUnknownText
        }
    }

    struct Notes {
        /// The real folder that each alias stands for.
        var folders: [String: String] = [:]
        var pictures: [String: Picture] = [:]
        /// The largest size at which a picture shows, in points, by its path or by its name in the scene.
        var shownSizes: [String: Size] = [:]
        /// The pictures that are cut out of an SVG, each with the SVG's path and whether a `fill` may repaint it.
        var slices: [ObjectIdentifier: (path: String, isRepainted: Bool)] = [:]
        /// The paths of the pictures whose elements a transition may move.
        var matchedPaths: Set<String> = []
        var animations: Set<String> = []
        var families: [String: String] = [:]
        var fonts: [Font: FontUse] = [:]
        var requests: Set<TextRequest> = []
        /// The paths of the pictures and the animations that the current scene uses.
        var pathsInScene: Set<String> = []

        mutating func show(_ name: String, at size: Size) {
            shownSizes[name] = pointwiseMax(shownSizes[name] ?? .zero, size)
        }
    }

    let system: any MediaLibrary
    let notes: Lock<Notes> = Lock(Notes())

    init(of system: any MediaLibrary) { self.system = system }

    /// Returns the path by which a page asks for a file that is named at `location`.
    func path(of name: String, at location: Location, in tables: ArchiveTables) -> String {
        name.hasPrefix("/") ? name : tables.alias(ofFolder: location.file.path(of: "")) + name
    }

    func realPath(of path: String) -> String {
        let alias = String(path.prefix { $0 != "/" }) + "/"
        return notes.withLock { $0.folders[alias] }.map { $0 + path.dropFirst(alias.count) } ?? path
    }

    func picture(atPath path: String) throws(FileFailure) -> Picture {
        let picture = try system.picture(atPath: realPath(of: path))
        notes.withLock {
            $0.pictures[path] = picture
            $0.pathsInScene.insert(path)
        }
        return picture
    }

    func vectorAnimation(atPath path: String) throws(FileFailure) -> any VectorAnimation {
        let animation = try system.vectorAnimation(atPath: realPath(of: path))
        notes.withLock {
            $0.animations.insert(path)
            $0.pathsInScene.insert(path)
        }
        return animation
    }

    func family(inFileAtPath path: String) throws(FileFailure) -> String {
        let family = try system.family(inFileAtPath: realPath(of: path))
        notes.withLock { $0.families[path] = family }
        return family
    }

    func shape(_ request: TextRequest) -> ShapedText {
        notes.withLock { _ = $0.requests.insert(request) }
        return system.shape(request)
    }

    func substitute(forFamily family: String) -> String? { system.substitute(forFamily: family) }
    func axes(ofFamily family: String) -> [String] { system.axes(ofFamily: family) }
    func missingCharacter(in text: String) -> Unicode.Scalar? { system.missingCharacter(in: text) }
    func icons() throws(FileFailure) -> (family: String, characters: [String: String]) { try system.icons() }
}
