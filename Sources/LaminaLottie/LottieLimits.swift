/// Resource limits for Lottie files. A file that exceeds any of them is rejected.
package enum LottieLimits {
    /// The maximum size of a file, and of everything that is unpacked from an archive.
    package static let maxBytes: Int = 64 << 20
    /// The maximum number of values in the JSON. An array or an object counts as three.
    package static let maxJSONValues: Int = 6_000_000
    /// The maximum drawing cost once precompositions and repeaters are expanded. Each layer, each shape and every 16
    /// vertices count as one part.
    static let maxComplexity: Int = 1_000_000
    /// The maximum nesting of precompositions, mattes, masks and groups.
    package static let maxNestingDepth: Int = 100
    /// The maximum number of pixels in all of a file's images together.
    package static let maxImagePixels: Int = 100_000_000
}
