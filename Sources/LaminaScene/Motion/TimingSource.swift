/// The place in a file where a timing is written, so that it can be edited there. It is immutable once its scene is
/// loaded.
package final class TimingSource: @unchecked Sendable {
    /// The mapping that has the timing's keys, or would have them.
    let mapping: YAMLNode
    let scope: Scope
    /// The timing as written. Its own `source` is nil.
    let template: TimingTemplate

    package var location: Location { mapping.location }

    init(mapping: YAMLNode, scope: Scope, template: TimingTemplate) {
        self.mapping = mapping
        self.scope = scope
        self.template = template
    }
}
