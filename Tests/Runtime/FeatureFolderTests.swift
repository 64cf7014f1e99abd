import Foundation
import TestSupport
import Testing

/// A feature's folder can be removed if no other code names anything that it declares.
@Test(arguments: ["Emitter", "Lottie", "Reordering", "TextField", "Zoom"])
func onlyTheRegistryNamesAFeature(folder: String) throws {
    let runtime = projectRoot.appending(path: "Sources/LaminaRuntime")
    let paths = try FileManager.default.subpathsOfDirectory(atPath: runtime.path).filter { $0.hasSuffix(".swift") }
    func code(of path: String) throws -> String {
        try String(contentsOf: runtime.appending(path: path), encoding: .utf8).replacing(/\/\/.*/, with: "")
    }
    let own = try paths.filter { $0.hasPrefix("Features/\(folder)/") }.map(code).joined()
    let types = Set(own.matches(of: /\n(?:package )?(?:final class|struct|enum) (\w+)/).map { String($0.1) })
    try #require(types.contains("\(folder)Feature"))
    for path in paths where !path.hasPrefix("Features/\(folder)/") {
        let words = try code(of: path).split { !$0.isLetter }.map(String.init)
        let allowed: Set<String> = path == "Features/Features.swift" ? ["\(folder)Feature"] : []
        #expect(types.intersection(words) == allowed, "\(path)")
    }
}
