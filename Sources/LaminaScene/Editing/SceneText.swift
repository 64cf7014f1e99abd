/// What a scene was read from, for changing it there. Once the scene is loaded, only one thread uses it.
package final class SceneText: @unchecked Sendable {
    /// The scene's own last.
    let documents: [YAMLNode]
    /// In the order in which they were read.
    var timings: [TimingSource] = []
    /// The keys of each template.
    var layers: [ObjectIdentifier: [ScopedEntry]] = [:]

    init(documents: [YAMLNode]) { self.documents = documents }
}
