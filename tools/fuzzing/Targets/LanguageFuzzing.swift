import LaminaGraphics
import LaminaLanguageServer
import LaminaSystem

/// Gives the language server lines that begin like JSON as messages, and anything else as a document.
struct LanguageFuzzing {
    private static let requests: [String] = [
        "completion", "hover", "definition", "references", "documentHighlight", "rename", "codeAction",
        "documentSymbol",
        "documentColor", "colorPresentation",
    ]

    private let server: LanguageServer = LanguageServer(version: "0") { _ in }
    private let folder: String

    init(in folder: String) { self.folder = Files.resolved(folder) ?? folder }

    /// The result is whether the document had no error, or the messages got an answer.
    func run(_ bytes: [UInt8]) -> Bool {
        let lines = bytes.split(separator: 10, omittingEmptySubsequences: false)
        guard bytes.starts(with: "{\"".utf8) else { return askAbout(document: bytes, lines: lines) }
        let answers = lines.map { server.handle(Array($0)) }
        answers.forEach(Self.check)
        while let published = server.publishNext() { Self.check(published) }
        return answers.contains { $0?["result"] != nil }
    }

    /// The sum of the bytes selects the request and its position.
    private func askAbout(document bytes: [UInt8], lines: [ArraySlice<UInt8>]) -> Bool {
        let item = [("uri", JSON.text(Files.uri(ofPath: folder + "/fuzzed.yaml")))]
        ask("initialize", [("rootUri", .text(Files.uri(ofPath: folder)))])
        let text = JSON.text(String(decoding: bytes, as: UTF8.self))
        ask("textDocument/didOpen", [("textDocument", JSON(item + [("text", text)]))], hasReply: false)
        let findings = server.publishNext()?["params"]?["diagnostics"]?.items ?? []
        let (rest, choice) = bytes.reduce(0) { $0 + Int($1) }.quotientAndRemainder(dividingBy: Self.requests.count)
        let line = rest % lines.count
        let position = JSON([("line", JSON(line)), ("character", JSON(bytes.count % (lines[line].count + 2)))])
        let range = findings.first?["range"] ?? JSON([("start", position), ("end", position)])
        let color = JSON(["red", "green", "blue", "alpha"].map { ($0, .number(0.5)) })
        let place = Self.requests[choice] == "codeAction" ? [] : [("position", position)]
        ask(
            "textDocument/" + Self.requests[choice],
            [("textDocument", JSON(item)), ("range", range), ("newName", .text("b")), ("color", color)] + place)
        while let published = server.publishNext() { Self.check(published) }
        return !findings.contains { $0["severity"] == JSON(1) }
    }

    private func ask(_ method: String, _ parameters: [(String, JSON)], hasReply: Bool = true) {
        let message = JSON(
            [("method", .text(method)), ("params", JSON(parameters))] + (hasReply ? [("id", JSON(1))] : []))
        let answer = server.handle(Array(message.serialized(levels: 0).utf8))
        precondition((answer != nil) == hasReply, "a request has to get an answer, and nothing else may")
        Self.check(answer)
    }

    static func check(_ answer: JSON?) {
        guard let answer else { return }
        precondition(JSON(parsing: Array(answer.serialized(levels: 0).utf8)) != nil, "an answer is not JSON")
    }
}
