import LaminaGraphics
import LaminaLottie
import LaminaSystem

/// Loads and caches images, animations, fonts and icons from this computer. One instance serves every reload of a
/// scene, so only changed files are decoded again.
package final class SystemMedia: MediaLibrary {
    private struct CacheEntry<Value: Sendable> {
        let stamp: FileStamp?
        let result: Result<Value, FileFailure>
    }

    /// An animation with the image files that it refers to, each with its stamp at load time, or nil if it was missing.
    private typealias LoadedAnimation = (file: LottieFile, imageFiles: [String: FileStamp?])

    private struct State {
        var pictures: Cache<String, CacheEntry<Picture>> = Cache(budget: 1 << 30)
        var animations: Cache<String, CacheEntry<LoadedAnimation>> = Cache(budget: 256)
        var families: Cache<String, CacheEntry<String>> = Cache(budget: 1024)
        /// The files requested since the current load began, whose cache entries are therefore known to be up to date.
        var requested: Set<String> = []
    }

    private let state: Lock<State> = Lock(State())

    package init() {}

    /// The files that the scene has requested, including missing ones.
    package var files: Set<String> { state.withLock { $0.requested } }

    /// Starts a new load: each file is checked for changes when it is next requested.
    package func beginLoad() { state.withLock { $0.requested = [] } }

    package func picture(atPath path: String) throws(FileFailure) -> Picture {
        try load(path, from: \.pictures, cost: Self.cost) { bytes throws(FileFailure) in
            try ImageDecoder.decode(bytes, from: path)
        }
    }

    package func vectorAnimation(atPath path: String) throws(FileFailure) -> any VectorAnimation {
        func read(_ bytes: [UInt8]) throws(FileFailure) -> LoadedAnimation {
            let source = try LottieSource(bytes, path: path)
            let file = try LottieFile(source.document, themeSlots: source.themeSlots, media: self, images: source.image)
            return (file, source.images.files)
        }
        let isNewToLoad = state.withLock { !$0.requested.contains(path) }
        let (file, imageFiles) = try load(path, from: \.animations, cost: { _ in 1 }, decode: read)
        guard isNewToLoad else { return file }
        state.withLock { $0.requested.formUnion(imageFiles.keys) }
        if imageFiles.allSatisfy({ FileStamp($0.key) == $0.value }) { return file }
        // One of the animation's images has changed, so invalidate its cache entry and load it again.
        state.withLock {
            $0.animations.insert(CacheEntry(stamp: nil, result: .success((file, imageFiles))), for: path)
            $0.requested.remove(path)
        }
        return try load(path, from: \.animations, cost: { _ in 1 }, decode: read).file
    }

    /// Estimates a picture's memory use in bytes.
    private static func cost(of picture: Picture) -> Int {
        switch picture.source {
        case .pixels(let bitmap): bitmap.byteCount * min(picture.extras.animation?.frameEndTimes.count ?? 1, 16)
        case .photo(let photo): photo.preview.bitmap.byteCount
        case .drawing: 1 << 20
        }
    }

    package func family(inFileAtPath path: String) throws(FileFailure) -> String {
        try load(path, from: \.families, cost: { _ in 1 }) { bytes throws(FileFailure) in
            guard let family = Typesetter.shared.withLock({ $0.addFont(bytes, from: path) }) else {
                throw FileFailure("is not a font file, or is damaged")
            }
            return family
        }
    }

    private func load<Value>(
        _ path: String, from cache: WritableKeyPath<State, Cache<String, CacheEntry<Value>>>, cost: (Value) -> Int,
        decode: ([UInt8]) throws(FileFailure) -> Value
    ) throws(FileFailure) -> Value {
        let (cached, isCurrent) = state.withLock {
            ($0[keyPath: cache].find(path), !$0.requested.insert(path).inserted)
        }
        if let cached, isCurrent || cached.stamp == FileStamp(path) { return try cached.result.get() }
        let loaded = CacheEntry(
            stamp: FileStamp(path),
            result: Result { () throws(FileFailure) in try decode(Files.read(path, limit: ImageDecoder.maxFileBytes)) })
        let cost = (try? loaded.result.get()).map(cost) ?? 1
        state.withLock { $0[keyPath: cache].insert(loaded, for: path, cost: cost) }
        return try loaded.result.get()
    }

    package func substitute(forFamily family: String) -> String? {
        Typesetter.shared.withLock { $0.substitute(forFamily: family) }
    }
    package func axes(ofFamily family: String) -> [String] { Typesetter.shared.withLock { $0.axes(ofFamily: family) } }
    package func missingCharacter(in text: String) -> Unicode.Scalar? {
        // Every font covers Latin characters, so most scenes are checked without loading the font list.
        guard text.utf8.contains(where: { $0 > 0xC5 }) else { return nil }
        return Typesetter.shared.withLock { _ in FontSet.missingCharacter(in: text) }
    }
    package func shape(_ request: TextRequest) -> ShapedText { Typesetter.shared.withLock { $0.shape(request) } }
    package func icons() throws(FileFailure) -> (family: String, characters: [String: String]) {
        (IconFont.family, try IconFont.characters.get())
    }
}
