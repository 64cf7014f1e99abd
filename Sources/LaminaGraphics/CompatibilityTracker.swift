/// Records the features that an import or an export does not support, with the sites at which they occur. It keeps the
/// order in which they were found, and drops duplicates.
package struct CompatibilityTracker<Site: Hashable & Sendable>: Sendable {
    /// One use of a feature at one site.
    package struct Occurrence: Hashable, Sendable {
        package let feature: String
        package let site: Site
    }

    /// Each distinct feature, in the order of its first occurrence.
    package private(set) var features: [String] = []
    package private(set) var occurrences: [Occurrence] = []
    private let maxFeatureCount: Int
    private var knownFeatures: Set<String> = []
    private var knownOccurrences: Set<Occurrence> = []

    /// Creates a tracker that ignores new features once it has `maxFeatureCount` of them.
    package init(maxFeatureCount: Int = .max) { self.maxFeatureCount = maxFeatureCount }

    package mutating func record(_ feature: String, at site: Site) {
        if !knownFeatures.contains(feature) {
            guard features.count < maxFeatureCount else { return }
            knownFeatures.insert(feature)
            features.append(feature)
        }
        let occurrence = Occurrence(feature: feature, site: site)
        if knownOccurrences.insert(occurrence).inserted { occurrences.append(occurrence) }
    }

    package func sites(of feature: String) -> [Site] { occurrences.filter { $0.feature == feature }.map { $0.site } }
}
