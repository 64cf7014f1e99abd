import LaminaAuthoring
import LaminaGraphics
import LaminaModel
import LaminaSystem

/// Implements the Language Server Protocol, one message at a time.
package final class LanguageServer {
    /// An error with a code from JSON-RPC or from the Language Server Protocol.
    private struct ResponseError: Error {
        let code: Int
        let message: String

        static let badParameters: ResponseError = ResponseError(
            code: -32602, message: "a parameter is missing or wrong")
    }

    /// The process's exit status, which is set once the editor has sent `exit`.
    package private(set) var exitStatus: Int32?
    private let version: String
    private let workspace: Workspace = Workspace()
    private let onCursorMove: (EditorCursor?) -> Void
    private var cursor: EditorCursor?
    private var isShutDown: Bool = false
    /// The URIs of the documents whose diagnostics are out of date. The value is true if the document has just been
    /// opened or saved.
    private var unpublished: [String: Bool] = [:]

    package init(version: String, onCursorMove: @escaping (EditorCursor?) -> Void) {
        self.version = version
        self.onCursorMove = onCursorMove
    }

    /// Handles one message and returns the response, or nil if the message needs none.
    package func handle(_ bytes: [UInt8]) -> JSON? {
        func reply(to id: JSON, _ key: String, _ value: JSON) -> JSON {
            JSON([("jsonrpc", .text("2.0")), ("id", id), (key, value)])
        }
        func errorReply(_ id: JSON, _ code: Int, _ message: String) -> JSON {
            reply(to: id, "error", JSON([("code", JSON(code)), ("message", .text(message))]))
        }
        guard let message = JSON(parsing: bytes) else { return errorReply(.null, -32700, "this is not JSON") }
        guard let method = message["method"]?.text else {
            let isReply = message["result"] != nil || message["error"] != nil
            return isReply ? nil : errorReply(message["id"] ?? .null, -32600, "this is no request")
        }
        guard let id = message["id"] else {
            handleNotification(method, message["params"] ?? .null)
            return nil
        }
        guard !isShutDown else { return errorReply(id, -32600, "the server has been shut down") }
        do { return reply(to: id, "result", try result(of: method, message["params"] ?? .null)) } catch {
            let failure = error as? ResponseError
            return errorReply(
                id, failure?.code ?? -32803, failure?.message ?? (error as? EditError)?.message ?? "\(error)")
        }
    }

    package var hasUnpublished: Bool { !unpublished.isEmpty }

    /// Returns the diagnostics notification for one out-of-date document, or nil if there is none. Call this when no
    /// request is waiting.
    package func publishNext() -> JSON? {
        guard let (uri, isSaved) = unpublished.popFirst() else { return nil }
        let document = workspace.documents[uri]
        let diagnostics =
            document.map { DiagnosticsProvider(of: $0, in: workspace).published(runsFirstFrame: isSaved) } ?? []
        let version = document.flatMap { $0.version == .null ? nil : [("version", $0.version)] } ?? []
        return JSON([
            ("jsonrpc", .text("2.0")), ("method", .text("textDocument/publishDiagnostics")),
            ("params", JSON([("uri", .text(uri)), ("diagnostics", .list(diagnostics))] + version)),
        ])
    }

    package func close() { move(cursorTo: nil) }

    private func handleNotification(_ method: String, _ parameters: JSON) {
        if method == "exit" { exitStatus = isShutDown ? 0 : 1 }
        guard let item = parameters["textDocument"], let uri = item["uri"]?.text else { return }
        let version = item["version"]?.integer.map(JSON.init) ?? .null
        switch method {
        case "textDocument/didOpen":
            workspace.set(Document(uri: uri, text: Array((item["text"]?.text ?? "").utf8), version: version), for: uri)
        case "textDocument/didChange":
            guard let old = workspace.documents[uri] else { return }
            let changes = parameters["contentChanges"]?.items ?? []
            workspace.set(changes.reduce(old) { $0.changed(by: $1, version: version) ?? $0 }, for: uri)
        case "textDocument/didSave": workspace.invalidateCaches()
        case "textDocument/didClose":
            if cursor?.path == workspace.documents[uri]?.path { move(cursorTo: nil) }
            workspace.set(nil, for: uri)
        default: return
        }
        unpublished[uri] = method != "textDocument/didChange"
        // Any other document may import this one or be analysed through it, so its diagnostics are invalidated too.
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
                throw ResponseError(code: -32601, message: "there is no method '\(method.prefix(80))'")
            }
            guard let document = parameters["textDocument"]?["uri"]?.text.flatMap({ workspace.documents[$0] }),
                let position = request.needsPosition
                    ? document.file.location(of: parameters["range"]?["start"] ?? parameters["position"])
                    : Location(file: document.file)
            else { throw ResponseError.badParameters }
            if request.followsCursor, let node = document.recoveredTree.node(around: position)?.node {
                move(cursorTo: EditorCursor(path: document.path, keys: node.path))
            }
            return try request.result(at: position, of: document, parameters: parameters, in: workspace)
        }
    }

    private func move(cursorTo new: EditorCursor?) {
        if new != cursor { onCursorMove(new) }
        cursor = new
    }
}
