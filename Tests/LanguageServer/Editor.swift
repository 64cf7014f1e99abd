import Foundation
import LaminaGraphics
import LaminaLanguageServer
import TestSupport
import Testing

/// Talks to a language server as an editor does. In a text, `‸` marks the cursor.
final class Editor {
    let folder: Folder
    let server: LanguageServer = LanguageServer(version: "0") { _ in }
    private(set) var text: String = ""
    private var name: String = ""
    private var position: JSON = .null

    init(_ marked: String, as name: String = "scene.yaml", beside files: [String: String] = [:]) throws {
        folder = try Folder()
        for (name, text) in files { try folder.write(text, to: name) }
        _ = send("initialize", [("rootUri", .text(folder.url.absoluteString)), ("id", .null)])
        open(marked, as: name)
    }

    func uri(_ name: String) -> String { folder.url.resolvingSymlinksInPath().appending(path: name).absoluteString }

    func open(_ marked: String, as name: String) {
        self.name = name
        text = marked.replacingOccurrences(of: "‸", with: "", options: .literal)
        let lines = Array(marked.utf16.prefix { $0 != 0x2038 }).split(separator: 10, omittingEmptySubsequences: false)
        position = JSON([("line", JSON(lines.count - 1)), ("character", JSON(lines[lines.count - 1].count))])
        let item = JSON([("uri", .text(uri(name))), ("text", .text(text))])
        _ = send("textDocument/didOpen", [("textDocument", item)], isRequest: false)
    }

    private func send(_ method: String, _ parameters: [(String, JSON)], isRequest: Bool = true) -> JSON? {
        let message = JSON(
            [("method", .text(method)), ("params", JSON(parameters))] + (isRequest ? [("id", JSON(1))] : []))
        return server.handle(Array(message.serialized().utf8))
    }

    /// Returns the result, or else the error's message.
    func ask(_ request: String, _ more: [(String, JSON)] = []) -> JSON {
        let location = [("position", position), ("range", JSON([("start", position), ("end", position)]))]
        let reply = send(
            "textDocument/" + request, [("textDocument", JSON([("uri", .text(uri(name)))]))] + location + more)
        return reply?["result"] ?? reply?["error"]?["message"] ?? .null
    }

    var findings: [JSON] {
        var own: [JSON] = []
        while let published = server.publishNext()?["params"] {
            if published["uri"]?.text == uri(name) { own = published["diagnostics"]?.items ?? [] }
        }
        return own
    }

    static func units(of range: JSON?, in text: String) -> Range<Int> {
        let lines = Array(text.utf16).split(separator: 10, omittingEmptySubsequences: false)
        let ends = ["start", "end"].map {
            lines[range?[$0]?["line"]?.integer ?? 0].startIndex + (range?[$0]?["character"]?.integer ?? 0)
        }
        return ends[0]..<ends[1]
    }

    func part(_ range: JSON?) -> String {
        String(decoding: Array(text.utf16)[Self.units(of: range, in: text)], as: UTF16.self)
    }

    /// Returns a file's text with the edits applied. The file is the open document unless another is named.
    func applying(_ edits: [JSON]?, to other: String? = nil) -> String {
        let text = other ?? text
        var units = Array(text.utf16)
        let changes = (edits ?? []).map { (Self.units(of: $0["range"], in: text), $0["newText"]?.text ?? "") }
        for (range, new) in changes.sorted(by: { $0.0.lowerBound > $1.0.lowerBound }) {
            units.replaceSubrange(range, with: new.utf16)
        }
        return String(decoding: units, as: UTF16.self)
    }
}
