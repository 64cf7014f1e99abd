/// Identifies a layer of the render tree from frame to frame. An id follows from the layer's place in the scene, and
/// not from what was drawn before, so it is the same after a seek. No two siblings have the same id. Copies of a
/// subtree, such as particles, repeat its ids under different parents.
package struct LayerID: Hashable, Sendable {
    private var hash: ContentHash = ContentHash()

    /// The id of the root, and of any layer that no export has to follow.
    package static var root: LayerID { LayerID() }

    /// Returns the id of a layer that belongs to this one. `ordinal` tells apart the layers that have the same role.
    package func part(_ role: StaticString, _ ordinal: Int = 0) -> LayerID {
        var id = self
        role.withUTF8Buffer { bytes in
            for byte in bytes { id.hash.add(Int(byte)) }
        }
        return id.copy(at: ordinal)
    }

    /// Returns the id of one of this layer's numbered copies.
    package func copy(at index: Int) -> LayerID {
        var id = self
        id.hash.add(index)
        return id
    }

    /// Returns the id of this layer's copy with a key.
    package func copy(keyed key: String) -> LayerID {
        var id = self
        for byte in key.utf8 { id.hash.add(Int(byte)) }
        return id.copy(at: -1)
    }
}
