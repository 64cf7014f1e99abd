import LaminaGraphics
import LaminaLottie
import LaminaSystem

/// Images, fonts and icons from this computer. One serves all the loads of a scene, so a save decodes only what changed.
package final class SystemMedia: MediaLibrary {
    private struct Loaded<Value: Sendable> {
        let stamp: FileStamp?
        let result: Result<Value, FileFailure>
    }

    private struct State {
        var pictures: Cache<String, Loaded<Picture>> = Cache(budget: 1 << 30)
        var movies: Cache<String, Loaded<LottieFile>> = Cache(budget: 256)
        var families: Cache<String, Loaded<String>> = Cache(budget: 1024)
        /// The files that have been asked for since the last load began, and so are known to be current.
        var requested: Set<String> = []
    }

    private let state: Lock<State> = Lock(State())

    package init() {}

    /// The files that the scene has asked for, missing ones too.
    package var files: Set<String> { state.withLock { $0.requested } }

    /// Has each file looked at again when it is next asked for.
    package func beginLoad() { state.withLock { $0.requested = [] } }

    package func picture(atPath path: String) throws(FileFailure) -> Picture {
        try load(path, from: \.pictures, cost: Self.cost) { bytes throws(FileFailure) in
            try ImageDecoder.decode(bytes, from: path)
        }
    }

    package func movie(atPath path: String) throws(FileFailure) -> any Movie {
        func read(_ bytes: [UInt8]) throws(FileFailure) -> LottieFile {
            // A Telegram sticker is Lottie in gzip.
            let isCompressed = bytes.starts(with: [0x1F, 0x8B])
            guard let text = isCompressed ? bytes[...].inflated(limit: LottieFile.byteLimit) : bytes else {
                throw FileFailure("is damaged, or unpacks to more than the limit of \(LottieFile.byteLimit >> 20) MB")
            }
            return try LottieFile(text, path: path, media: self) { bytes throws(FileFailure) in
                try ImageDecoder.decode(bytes, from: "")
            }
        }
        let isNewToLoad = state.withLock { !$0.requested.contains(path) }
        let file = try load(path, from: \.movies, cost: { _ in 1 }, decode: read)
        guard isNewToLoad else { return file }
        state.withLock { $0.requested.formUnion(file.imageFiles.keys) }
        if file.imageFiles.allSatisfy({ FileStamp($0.key) == $0.value }) { return file }
        // One of its images has been saved anew.
        state.withLock {
            $0.movies.keep(Loaded(stamp: nil, result: .success(file)), for: path)
            $0.requested.remove(path)
        }
        return try load(path, from: \.movies, cost: { _ in 1 }, decode: read)
    }

    /// In bytes.
    private static func cost(of picture: Picture) -> Int {
        switch picture.source {
        case .pixels(let bitmap): bitmap.byteCount * min(picture.extras.animation?.ends.count ?? 1, 16)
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
        _ path: String, from cache: WritableKeyPath<State, Cache<String, Loaded<Value>>>, cost: (Value) -> Int,
        decode: ([UInt8]) throws(FileFailure) -> Value
    ) throws(FileFailure) -> Value {
        let (known, isCurrent) = state.withLock { ($0[keyPath: cache].find(path), !$0.requested.insert(path).inserted) }
        if let known, isCurrent || known.stamp == FileStamp(path) { return try known.result.get() }
        let loaded = Loaded(
            stamp: FileStamp(path),
            result: Result { () throws(FileFailure) in try decode(Files.read(path, limit: ImageDecoder.fileLimit)) })
        let cost = (try? loaded.result.get()).map(cost) ?? 1
        state.withLock { $0[keyPath: cache].keep(loaded, for: path, cost: cost) }
        return try loaded.result.get()
    }

    package func substitute(forFamily family: String) -> String? {
        Typesetter.shared.withLock { $0.substitute(forFamily: family) }
    }
    package func axes(ofFamily family: String) -> [String] { Typesetter.shared.withLock { $0.axes(ofFamily: family) } }
    package func missingCharacter(in text: String) -> Unicode.Scalar? {
        // Any font has the Latin ones, so most scenes are checked without loading the list of fonts.
        guard text.utf8.contains(where: { $0 > 0xC5 }) else { return nil }
        return Typesetter.shared.withLock { _ in FontSet.missingCharacter(in: text) }
    }
    package func shape(_ request: TextRequest) -> ShapedText { Typesetter.shared.withLock { $0.shape(request) } }
    package func icons() throws(FileFailure) -> (family: String, characters: [String: String]) {
        (IconFont.family, try IconFont.characters.get())
    }
}
