/// Past one of these, a file is refused.
enum LottieLimits {
    /// Of a file, or of all that is taken out of an archive.
    static let bytes: Int = 64 << 20
    /// In its JSON, where a list or a mapping counts for three.
    static let values: Int = 6_000_000
    /// Layers, shapes and every 16 of their points, once precompositions and repeaters are expanded.
    static let parts: Int = 2_000_000
    /// Of precompositions, mattes, masks and groups.
    static let nesting: Int = 100
    /// Of all its images.
    static let pixels: Int = 100_000_000
}
