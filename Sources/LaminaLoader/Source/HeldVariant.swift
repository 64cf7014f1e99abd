/// A variant that one layer shows whatever its condition, so that it can be designed without, say, holding a press.
package struct HeldVariant: Sendable {
    /// The keys and indices that lead to the layer in its file.
    let layerPath: [String]
    /// The variant's name, or nil to turn all the layer's variants off.
    let name: String?

    package init(layerPath: [String], name: String?) {
        self.layerPath = layerPath
        self.name = name
    }
}
