import LaminaModel

/// A timing as it stands in a file, with its scope, so that it can be edited there. It is immutable once its scene is
/// loaded.
package final class TimingDeclaration: TimingSource, @unchecked Sendable {
    /// The mapping that has the timing's keys, or would have them.
    package let mapping: YAMLNode
    package let scope: Scope
    /// The timing as written. Its own `source` is nil.
    package let template: TimingTemplate

    package var location: Location { mapping.location }

    init(mapping: YAMLNode, scope: Scope, template: TimingTemplate) {
        self.mapping = mapping
        self.scope = scope
        self.template = template
    }
}
