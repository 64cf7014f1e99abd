import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Answers an editor by the Language Server Protocol, one message at a time.
package final class LanguageServer {
    /// With a code of JSON-RPC's or of the protocol's.
    private struct Failure: Error {
        let code: Int
        let message: String

        static let badParameters: Failure = Failure(code: -32602, message: "a parameter is missing or wrong")
    }

    /// Set once the editor has asked it to end.
    package private(set) var exitStatus: Int32?
    private let version: String
    private let workspace: Workspace = Workspace()
    private let tellCursor: (EditorCursor?) -> Void
    private var cursor: EditorCursor?
    private var isShutDown: Bool = false
    /// The documents whose findings are out of date, and whether each has just been opened or saved.
    private var unpublished: [String: Bool] = [:]

    package init(version: String, tellCursor: @escaping (EditorCursor?) -> Void) {
        self.version = version
        self.tellCursor = tellCursor
    }

    /// Nil for a notification.
    package func answer(_ bytes: [UInt8]) -> JSON? {
        func reply(to id: JSON, _ key: String, _ value: JSON) -> JSON {
            JSON([("jsonrpc", .text("2.0")), ("id", id), (key, value)])
        }
        func refuse(_ id: JSON, _ code: Int, _ message: String) -> JSON {
            reply(to: id, "error", JSON([("code", JSON(code)), ("message", .text(message))]))
        }
        guard let message = JSON(parsing: bytes) else { return refuse(.null, -32700, "this is not JSON") }
        guard let method = message["method"]?.text else {
            let isReply = message["result"] != nil || message["error"] != nil
            return isReply ? nil : refuse(message["id"] ?? .null, -32600, "this is no request")
        }
        guard let id = message["id"] else {
            take(method, message["params"] ?? .null)
            return nil
        }
        guard !isShutDown else { return refuse(id, -32600, "the server has been shut down") }
        do { return reply(to: id, "result", try result(of: method, message["params"] ?? .null)) } catch {
            let failure = error as? Failure
            return refuse(id, failure?.code ?? -32803, failure?.message ?? (error as? Refusal)?.message ?? "\(error)")
        }
    }

    package var hasUnpublished: Bool { !unpublished.isEmpty }

    /// The findings of one document that has changed. It is for when the editor has nothing to ask.
    package func publishNext() -> JSON? {
        guard let (uri, isSaved) = unpublished.popFirst() else { return nil }
        let document = workspace.documents[uri]
        let findings = document.map { Findings(of: $0, in: workspace).published(runs: isSaved) } ?? []
        let version = document.flatMap { $0.version == .null ? nil : [("version", $0.version)] } ?? []
        return JSON([
            ("jsonrpc", .text("2.0")), ("method", .text("textDocument/publishDiagnostics")),
            ("params", JSON([("uri", .text(uri)), ("diagnostics", .list(findings))] + version)),
        ])
    }

    package func close() { move(cursorTo: nil) }

    private func take(_ method: String, _ parameters: JSON) {
        if method == "exit" { exitStatus = isShutDown ? 0 : 1 }
        guard let item = parameters["textDocument"], let uri = item["uri"]?.text else { return }
        let version = item["version"]?.whole.map(JSON.init) ?? .null
        switch method {
        case "textDocument/didOpen":
            workspace.set(Document(uri: uri, text: Array((item["text"]?.text ?? "").utf8), version: version), for: uri)
        case "textDocument/didChange":
            guard let old = workspace.documents[uri] else { return }
            let changes = parameters["contentChanges"]?.items ?? []
            workspace.set(changes.reduce(old) { $0.changed(by: $1, version: version) ?? $0 }, for: uri)
        case "textDocument/didSave": workspace.forgetSavedFiles()
        case "textDocument/didClose":
            if cursor?.path == workspace.documents[uri]?.path { move(cursorTo: nil) }
            workspace.set(nil, for: uri)
        default: return
        }
        unpublished[uri] = method != "textDocument/didChange"
        // Any of the others may import it, or be read through it.
        let isScene = workspace.documents[uri]?.isScene == true
        for (other, document) in workspace.documents where unpublished[other] == nil && !(isScene && document.isScene) {
            unpublished[other] = false
        }
    }

    private func result(of method: String, _ parameters: JSON) throws -> JSON {
        switch method {
        case "initialize":
            let uris = (parameters["workspaceFolders"]?.items.map { $0["uri"] } ?? []) + [parameters["rootUri"]]
            workspace.imports.folders = uris.compactMap { $0?.text.flatMap(Files.path(ofURI:)).flatMap(Files.resolved) }
            return JSON([
                ("capabilities", Request.capabilities),
                ("serverInfo", JSON([("name", .text("lamina")), ("version", .text(version))])),
            ])
        case "shutdown":
            isShutDown = true
            return .null
        default:
            guard method.hasPrefix("textDocument/"), let request = Request(rawValue: String(method.dropFirst(13)))
            else {
                throw Failure(code: -32601, message: "there is no method '\(method.prefix(80))'")
            }
            guard let document = parameters["textDocument"]?["uri"]?.text.flatMap({ workspace.documents[$0] }),
                let place = request.needsPlace
                    ? document.file.location(of: parameters["range"]?["start"] ?? parameters["position"])
                    : Location(file: document.file)
            else { throw Failure.badParameters }
            if request.followsCursor, let piece = document.whole.piece(around: place)?.piece {
                move(cursorTo: EditorCursor(path: document.path, keys: piece.path))
            }
            return try request.result(at: place, of: document, parameters: parameters, in: workspace)
        }
    }

    private func move(cursorTo new: EditorCursor?) {
        if new != cursor { tellCursor(new) }
        cursor = new
    }
}
