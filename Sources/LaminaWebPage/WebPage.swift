import LaminaGraphics

/// Puts together the two pages that show a scene in a browser. They share their frame and their handling of input.
package enum WebPage {
    /// An exported page may run its own script and WebAssembly, and load or send nothing at all.
    private static let offlinePolicy: String =
        "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; "
        + "base-uri 'none'; form-action 'none'"

    /// The page of `lamina serve`, which shows streamed frames.
    package static let served: [UInt8] = page(title: "Lamina", head: "", body: [], scripts: [PackageResources.serve_js])

    /// Returns a page that runs the scenes in `bundle` by itself.
    package static func exported(title: String, bundle: JSON) -> [UInt8] {
        // With no `<` in it, no text of a scene can end the element.
        let json = bundle.serialized(levels: 0).utf8.split(
            separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
        var body = PackageResources.player_html
        body += "<script type=\"application/json\" id=\"bundle\">".utf8
        body += json.map(Array.init).joined(separator: "\\u003c".utf8)
        body += "</script>\n".utf8
        return page(
            title: title, head: "<meta http-equiv=\"Content-Security-Policy\" content=\"\(offlinePolicy)\">\n",
            body: body,
            scripts: [PackageResources.module_js, PackageResources.player_js, PackageResources.controls_js])
    }

    private static func page(title: String, head: String, body: [UInt8], scripts: [[UInt8]]) -> [UInt8] {
        let title = title.replacing("&", by: "&amp;").replacing("<", by: "&lt;")
        var page = Array(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\(head)<title>\(title)</title>\n".utf8)
        page += PackageResources.page_html
        page += body
        page += "<script>\n\"use strict\";\n".utf8
        page += ([PackageResources.input_js] + scripts).joined(separator: "\n".utf8)
        page += "</script>\n</html>\n".utf8
        return page
    }
}
