import LaminaArchive
import LaminaGraphics
import LaminaLottie
import LaminaMedia

/// Prepares a Lottie file for a page: its images become pictures, and all that is not drawn is left out.
struct LottiePreparer {
    /// The keys of names, metadata and paths, which tell of the author and change no pixel.
    private static let privateKeys: Set<String> = ["meta", "nm", "mn", "ln", "u", "fPath", "ix", "cix", "np"]

    let animation: MediaCatalog.Animation
    let pictures: [Picture]

    /// Reads a file. `media` is asked for each text that it shows.
    init(contentsOfFile path: String, media: any MediaLibrary, tables: ArchiveTables) throws(FileFailure) {
        let source = try LottieSource(contentsOfFile: path)
        var used: [String: Picture] = [:]
        _ = try LottieFile(source.document, themeSlots: source.themeSlots, media: media) {
            name, folder throws(FileFailure) in
            let result = try source.image(named: name, inFolder: folder)
            used[folder + name] = try? result.get()
            return result
        }
        func stripped(_ json: JSON, keysAreNames: Bool = false) -> JSON {
            if case .list(let items) = json { return .list(items.map { stripped($0) }) }
            guard case .object(let members) = json else { return json }
            let kept = members.compactMap { member -> JSON.Member? in
                if keysAreNames { return JSON.Member(key: member.key, value: stripped(member.value)) }
                if member.key == "p", let name = member.value.text {
                    let number = used[(json["u"]?.text ?? "") + name].map(tables.index(of:))
                    return number.map { JSON.Member(key: "p", value: .text(String($0))) }
                }
                // As text, `x` is an expression's source, `v` a version and `cl` a class. Otherwise they are drawn.
                let isNote =
                    ["x", "v", "cl"].contains(member.key)
                    ? member.value.text != nil : Self.privateKeys.contains(member.key)
                return isNote
                    ? nil
                    : JSON.Member(key: member.key, value: stripped(member.value, keysAreNames: member.key == "slots"))
            }
            return .object(kept)
        }
        animation = MediaCatalog.Animation(
            document: stripped(source.document), themeSlots: stripped(source.themeSlots, keysAreNames: true))
        pictures = Array(used.values)
    }
}
