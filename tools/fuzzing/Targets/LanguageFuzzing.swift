import LaminaLanguage
import LaminaSystem

/// Gives the language server the bytes as a stream, line by line as messages, and as a document to be asked about.
struct LanguageFuzzing {
    private static let requests: [String] = [
        "completion", "hover", "definition", "references", "documentHighlight", "rename", "codeAction",
        "documentSymbol",
        "documentColor", "colorPresentation",
    ]

    private let server: LanguageServer = LanguageServer(version: "0") { _ in }
    private let folder: String

    init(in folder: String) { self.folder = Files.resolved(folder) ?? folder }

    /// Says whether the document had no error.
    func run(_ bytes: [UInt8]) -> Bool {
        let item = [("uri", JSON.text(Files.uri(ofPath: folder + "/fuzzed.yaml")))]
        ask("initialize", [("rootUri", .text(Files.uri(ofPath: folder)))])
        let text = JSON.text(String(decoding: bytes, as: UTF8.self))
        ask("textDocument/didOpen", [("textDocument", JSON(item + [("text", text)]))], hasReply: false)
        let findings = server.publishNext()?["params"]?["diagnostics"]?.items ?? []
        let lines = bytes.split(separator: 10, omittingEmptySubsequences: false)
        let line = bytes.reduce(0) { $0 + Int($1) } % lines.count
        let position = JSON([("line", JSON(line)), ("character", JSON(bytes.count % (lines[line].count + 2)))])
        let range = findings.first?["range"] ?? JSON([("start", position), ("end", position)])
        let color = JSON(["red", "green", "blue", "alpha"].map { ($0, .number(0.5)) })
        for name in Self.requests {
            let place = name == "codeAction" ? [] : [("position", position)]
            ask(
                "textDocument/" + name,
                [("textDocument", JSON(item)), ("range", range), ("newName", .text("b")), ("color", color)] + place)
        }
        var reader = MessageReader()
        reader.take(bytes[...])
        while let message = reader.next() { check(server.answer(message)) }
        for line in lines where line.first == UInt8(ascii: "{") { check(server.answer(Array(line))) }
        while let published = server.publishNext() { check(published) }
        return !findings.contains { $0["severity"] == JSON(1) }
    }

    private func ask(_ method: String, _ parameters: [(String, JSON)], hasReply: Bool = true) {
        let message = JSON(
            [("method", .text(method)), ("params", JSON(parameters))] + (hasReply ? [("id", JSON(1))] : []))
        let answer = server.answer(Array(message.spelled(levels: 0).utf8))
        precondition((answer != nil) == hasReply, "a request has to get an answer, and nothing else may")
        check(answer)
    }

    private func check(_ answer: JSON?) {
        guard let answer else { return }
        precondition(JSON(parsing: Array(answer.spelled(levels: 0).utf8)) != nil, "an answer is not JSON")
    }
}
