import TestSupport
import Testing

/// The pictures come from Skia at four times the size, the layouts from Chromium's flexbox, and the values from a
/// second reading of the format.
@Test(arguments: ["pixels", "values", "errors", "layout"])
func conformanceCasesHold(kind: String) throws {
    let folder = projectRoot.appending(path: "Tests/Product/Conformance").path
    let result = try Folder().run(["/usr/bin/python3", "\(folder)/check.py", laminaPath, "\(folder)/cases/\(kind)"])
    #expect(result.status == 0, "\(result.output)\(result.errors)")
}

/// Scenes in which features meet. Each says what it must give.
@Test func casesHold() throws {
    let folder = projectRoot.appending(path: "Tests/Product/Cases").path
    let result = try Folder().run(["/usr/bin/python3", "\(folder)/check.py", laminaPath, folder])
    #expect(result.status == 0, "\(result.output)\(result.errors)")
}
