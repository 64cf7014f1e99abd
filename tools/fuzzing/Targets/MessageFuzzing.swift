import LaminaGraphics
import LaminaLanguageServer
import LaminaServe

/// Reads the bytes as the language server's stream, as a page's message and as the address of a request. No scene is
/// open, which keeps it quick.
struct MessageFuzzing {
    let bytes: [UInt8]

    /// The result is whether either server understood them.
    func run() -> Bool {
        let address = String(decoding: bytes, as: UTF8.self)
        let gate = RequestAuthorizer(secret: "secret") { RequestAuthorizer.loopbackNames }
        let verdict = gate.status(
            on: RequestAuthorizer.Request(path: address, host: "localhost", origin: nil, isWebSocketUpgrade: false))
        precondition(verdict != .admitted || address.hasPrefix("/secret"))

        let server = LanguageServer(version: "0") { _ in }
        var reader = MessageReader()
        var answers: [JSON?] = []
        // A pipe may cut a message anywhere.
        for piece in [bytes[..<(bytes.count / 3)], bytes[(bytes.count / 3)...]] {
            reader.append(piece)
            while let message = reader.next() { answers.append(server.handle(message)) }
        }
        answers.forEach(LanguageFuzzing.check)
        return ClientMessage(bytes) != nil || answers.contains { $0?["result"] != nil }
    }
}
