import LaminaMedia

/// Each target is an input that Lamina parses or rewrites. Read-only ones are fast; `frames` draws what they accept.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case scene, expression, path, tokens, recording, lottie, drawing, data, frames, edit, messages, lsp, serve

    /// This receives the file that a target needs to write.
    package typealias Writer = (_ bytes: [UInt8], _ path: String) -> Void

    /// The first line of a `frames` input names which of these targets reads the rest.
    package static let readers: [FuzzTarget] = [
        .scene, .expression, .path, .tokens, .recording, .lottie, .drawing, .data,
    ]

    static let media: SystemMedia = SystemMedia()

    /// `folder` holds the files that scenes may name. The result is whether the input was accepted.
    @discardableResult
    package func run(_ bytes: [UInt8], in folder: String, write: Writer) -> Bool {
        let path = folder + "/fuzzed.yaml"
        switch self {
        case .edit:
            write(bytes, path)
            return EditFuzzing(at: path, seed: bytes.count).run()
        case .messages: return MessageFuzzing(bytes: bytes).run()
        case .lsp: return LanguageFuzzing(in: folder).run(bytes)
        case .serve: return ServingFuzzing(at: path).run(bytes)
        case .frames:
            let name = bytes.prefix { $0 != UInt8(ascii: "\n") }
            let reader = FuzzTarget(rawValue: String(decoding: name, as: UTF8.self)) ?? .scene
            let rest = Array(bytes.dropFirst(name.count + 1))
            guard let scene = reader.input(rest, in: folder, isForDrawing: true, write: write).load() else {
                return false
            }
            FrameFuzzing(of: scene, seed: bytes.count).run()
            return true
        case .lottie:
            write(bytes, folder + "/fuzzed.lottie")
            Self.media.beginLoad()
            return (try? Self.media.vectorAnimation(atPath: folder + "/fuzzed.lottie")) != nil
        case .scene, .expression, .path, .tokens, .recording, .drawing, .data:
            return input(bytes, in: folder, isForDrawing: false, write: write).load() != nil
        }
    }

    private func input(_ bytes: [UInt8], in folder: String, isForDrawing: Bool, write: Writer) -> FuzzedScene {
        var input = FuzzedScene(in: folder, isForDrawing: isForDrawing)
        switch self {
        case .expression: input.use(expression: bytes)
        case .path: input.use(pathData: bytes)
        case .tokens: input.use(tokens: bytes)
        case .recording: input.use(recording: bytes)
        case .lottie: input.use(lottie: bytes, write: write)
        case .drawing: input.use(drawing: bytes, write: write)
        case .data:
            // A motion snapshot is JSON, so the same inputs suit both readers.
            MotionFuzzing(bytes: bytes).run()
            input.use(data: bytes)
        default: input.use(scene: bytes)
        }
        return input
    }
}
