import Foundation
import LaminaSystem
import TestSupport
import Testing

/// These tests cover what the Language Server Protocol and real editors require beyond the names of a scene.
struct ProtocolTests {
    @Test(arguments: [
        ("layers: [{text: 😀, opa‸}]", "opacity", "layers: [{text: 😀, opacity: }]"),
        ("state: {count: 1}\nlayers: [{x: 100-co‸}]", "count", "x: 100-count}"),
        ("tokens: {gap: {wide: 8}, a: 1}\nlayers: [{x: a-gap.w‸}]", "wide", "x: a-gap.wide}"),
        ("screens: {home: {on: {tap: {push: user-d‸}}}, user-detail: {}}", "user-detail", "push: user-detail}"),
        ("layers: [{image: my-ph‸}]", "my-photo.svg", "image: my-photo.svg}"),
        ("layers: [{icon: play.f‸}]", "play.fill", "icon: play.fill}"),
    ])
    func aCompletionReplacesWhatWasTyped(text: String, label: String, result: String) throws {
        let editor = try Editor(text, beside: ["my-photo.svg": "<svg/>"])
        let item = try #require(editor.ask("completion").items.first { $0["label"]?.text == label })
        #expect(editor.applying([try #require(item["textEdit"])]).contains(result))
    }

    @Test(arguments: [
        ("file:///my%20scenes/[id]/a.yaml", "/my scenes/[id]/a.yaml"), ("file://localhost/%C3%A9/é.yaml", "/é/é.yaml"),
        ("file:/a%5Bb%5D.yaml", "/a[b].yaml"), ("untitled:Untitled-1", nil),
    ])
    func aURIGivesItsPath(uri: String, path: String?) { #expect(Files.path(ofURI: uri) == path) }

    @Test(arguments: [
        "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\ncomponents:\n  - ../a",
        "resources: [a.yaml]\ncomponents: [../a]", "service: api\nprovider: {name: aws}\nlayers: {a: {path: b}}",
    ])
    func anotherProgramsYAMLGetsNoErrors(text: String) throws {
        #expect(try Editor(text, as: "kustomization.yaml").findings.isEmpty)
    }

    @Test func aSceneWithOneWrongKeyIsStillRecognised() throws {
        #expect(try Editor("sizee: [1, 1]\nlayers: []").findings.count == 1)
    }

    @Test func anImportLeadsToItsFile() throws {
        let editor = try Editor(
            "import: [lamina/ios, par‸ts.yaml]\nlayers: []", beside: ["parts.yaml": "tokens: {a: 1}"])
        #expect(editor.ask("definition").items.map { $0["uri"]?.text } == [editor.uri("parts.yaml")])
    }
}
