import CPango
import LaminaSystem

/// Registers the font files that scenes refer to with Fontconfig. The font libraries identify a font by its path and
/// memory-map the file, so they are given a private copy that saving the original cannot change.
struct FontFiles {
    /// The number of versions kept of each file. A scene that is still displayed may use an older version than the one
    /// just saved.
    private static let maxVersions: Int = 4

    /// The private copies, keyed by a hash of their contents.
    private var copies: [Int: (file: OutputFile, family: String)] = [:]
    /// The hashes of each file's versions, oldest first.
    private var versions: [String: [Int]] = [:]
    private var serial: Int = 0

    /// Registers a font file and returns its generated family name, or nil if the bytes are not a font.
    mutating func add(_ bytes: [UInt8], from path: String) -> (family: String, isNew: Bool)? {
        var hasher = Hasher()
        bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
        let digest = hasher.finalize()
        let isNew = copies[digest] == nil
        if isNew { copies[digest] = register(bytes) }
        guard let family = copies[digest]?.family else { return nil }
        var kept = versions[path, default: []].filter { $0 != digest } + [digest]
        let oldest = kept.count > Self.maxVersions ? kept.removeFirst() : nil
        versions[path] = kept
        if let oldest, !versions.values.joined().contains(oldest), let copy = copies.removeValue(forKey: oldest) {
            Self.unregister(family: copy.family)
        }
        return (family, isNew)
    }

    /// Adds a file's fonts under a unique family name, so that an installed font of the same name cannot take
    /// precedence.
    private mutating func register(_ bytes: [UInt8]) -> (file: OutputFile, family: String)? {
        func count() -> Int { FcConfigGetFonts(nil, FcSetApplication).map { Int($0.pointee.nfont) } ?? 0 }
        guard let copy = try? OutputFile.scratch(), (try? copy.write(Self.unpacked(bytes))) != nil else { return nil }
        FontSet.ignoreLocale()
        let before = count()
        guard FcConfigAppFontAddFile(nil, copy.openPath) != 0, let set = FcConfigGetFonts(nil, FcSetApplication),
            count() > before
        else { return nil }
        serial += 1
        let family = "Lamina Font File \(serial)"
        // Cairo caches fonts by path, and descriptor numbers are reused, so each copy gets a different spelling of its
        // path.
        let path = String(serial, radix: 2).map { $0 == "1" ? "/." : "//." }.joined() + copy.openPath
        for index in before..<count() {
            for (key, value) in [(FC_FAMILY, family), (FC_FILE, path)] {
                FcPatternDel(set.pointee.fonts[index], key)
                FcPatternAddString(set.pointee.fonts[index], key, value)
            }
        }
        return (copy, family)
    }

    /// Removes a family from Fontconfig's list by hand, because its API can only remove all application fonts at once.
    private static func unregister(family: String) {
        guard let set = FcConfigGetFonts(nil, FcSetApplication) else { return }
        var keptCount = 0
        for font in Array(UnsafeBufferPointer(start: set.pointee.fonts, count: Int(set.pointee.nfont))) {
            var name: UnsafeMutablePointer<FcChar8>?
            FcPatternGetString(font, FC_FAMILY, 0, &name)
            if name.map({ String(cString: $0) }) == family {
                FcPatternDestroy(font)
            } else {
                set.pointee.fonts[keptCount] = font
                keptCount += 1
            }
        }
        set.pointee.nfont = Int32(keptCount)
    }

    /// Unwraps a WOFF or WOFF2 file. FreeType can read those, but HarfBuzz needs the plain SFNT font inside.
    private static func unpacked(_ bytes: [UInt8]) -> [UInt8] {
        var library: FT_Library?
        guard bytes.starts(with: "wOF".utf8), FT_Init_FreeType(&library) == 0 else { return bytes }
        defer { FT_Done_FreeType(library) }
        return bytes.withUnsafeBufferPointer { packed in
            var face: FT_Face?
            var length: FT_ULong = 0
            // The tag 0 stands for the whole font.
            guard FT_New_Memory_Face(library, packed.baseAddress, packed.count, 0, &face) == 0,
                FT_Load_Sfnt_Table(face, 0, 0, nil, &length) == 0
            else { return [] }
            var font = [UInt8](repeating: 0, count: Int(length))
            return FT_Load_Sfnt_Table(face, 0, 0, &font, &length) == 0 ? font : []
        }
    }
}
