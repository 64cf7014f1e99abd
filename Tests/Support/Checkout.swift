import Foundation

/// Gives access to the files of the project itself.
package enum Checkout {
    /// Lists the names of the scenes in `scenes/`.
    package static let sampleNames: [String] = names(in: "scenes", ending: ".yaml").map { String($0.dropLast(5)) }
    package static let pages: [String] = ["README.md"] + names(in: "docs", ending: ".md").map { "docs/\($0)" }
    /// `LAMINA_UPDATE=1` sets this. Without it, no test writes into the checkout.
    package static let mayBeUpdated: Bool = ProcessInfo.processInfo.environment["LAMINA_UPDATE"] == "1"

    private static func names(in folder: String, ending suffix: String) -> [String] {
        let names = try? FileManager.default.contentsOfDirectory(atPath: projectRoot.appending(path: folder).path)
        return (names ?? []).filter { $0.hasSuffix(suffix) }.sorted()
    }

    /// Returns the code blocks of a page.
    package static func blocks(in page: String) throws -> [(language: String, text: String)] {
        let text = try String(contentsOf: projectRoot.appending(path: page), encoding: .utf8)
        return text.matches(of: /```(\w*)\n((?s).*?)```/).map { (String($0.1), String($0.2)) }
    }
}
