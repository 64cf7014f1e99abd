import LaminaGraphics
import LaminaServe

/// The card that shows the URL at which the scene is served, with a QR code if it is open to the network.
package struct ServingCard {
    package enum Button { case loopback, network, stop, show, hide, copy }

    private static let maxCodeSize: Double = 240

    private let remoteClients: RemoteClients

    init(of remoteClients: RemoteClients) { self.remoteClients = remoteClients }

    func draw(on canvas: PanelCanvas, in bounds: Rect) {
        let code = remoteClients.qrCode?.rows ?? []
        let module = (min(Self.maxCodeSize, bounds.size.y - 200) / Double(max(code.count, 1))).rounded(.down).clamped(
            2, 8)
        let side = module * Double(code.count)
        var card = Rect(center: bounds.center, size: Size(310, code.isEmpty ? 166 : side + 190))
        card = Rect(origin: card.minimum.rounded(.down), size: card.size)
        canvas.box(card, radius: 14, Theme.panel, border: Theme.line, isRaised: true)
        canvas.addControl(.serving(.show), in: card)
        card = card.inset(x: 16, y: 12)
        var header = card.takeTop(28)
        canvas.iconButton(.serving(.hide), "close", in: header.takeRight(24), tip: "Close, and go on serving   Esc")
        canvas.text(code.isEmpty ? "Open it in a browser" : "Scan it with a phone", in: header, Theme.title)
        if !code.isEmpty {
            let area = card.takeTop(side + 12)
            draw(code, at: (area.center - side / 2).rounded(.down), module: module, on: canvas)
        }
        let url = remoteClients.streamServer.urls[0]
        let link = card.takeTop(code.isEmpty ? 28 : 40)
        let isHovered = canvas.addControl(.serving(.copy), in: link, tip: "Copy the address")
        // Put the secret on a line of its own.
        let lineBreak =
            url.dropLast().lastIndex(of: "/").flatMap { code.isEmpty ? nil : url.index(after: $0) } ?? url.endIndex
        let address = canvas.shape(String((url[..<lineBreak] + "\n" + url[lineBreak...]).trimmed), Theme.body, lines: 2)
        canvas.drawShaped(address, at: link.minimum + Point(0, 4), isHovered ? Theme.text : Theme.accent)
        var row = card.takeTop(30)
        canvas.toggle(
            .serving(code.isEmpty ? .network : .loopback), isOn: !code.isEmpty, in: row.takeRight(32).inset(y: 6),
            tip: "Let other devices on this network open it")
        canvas.text("Phones on this network too", in: row)
        canvas.text(
            code.isEmpty ? "Only this computer can reach it." : "Anyone who has this address can use the scene.",
            in: card.takeTop(18), Theme.small, Theme.secondaryText)
        row = card.takeBottom(26)
        canvas.chip(.serving(.stop), "Stop serving", in: row.takeRight(96), isOn: false, tip: "Disconnect all browsers")
        let count = remoteClients.streamServer.viewerCount
        canvas.text(
            count == 0 ? "Nobody is looking" : "\(count) looking", in: row, Theme.body,
            count == 0 ? Theme.tertiaryText : Theme.green)
    }

    private func draw(_ code: [[Bool]], at corner: Point, module: Double, on canvas: PanelCanvas) {
        canvas.box(Rect(origin: corner, size: Size(repeating: module * Double(code.count))), radius: 8, .white)
        for (y, row) in code.enumerated() {
            for run in row.indices.split(whereSeparator: { !row[$0] }) {
                let origin = corner + Point(Double(run.startIndex), Double(y)) * module
                canvas.box(Rect(origin: origin, size: Size(Double(run.count), 1) * module), .black)
            }
        }
    }
}
