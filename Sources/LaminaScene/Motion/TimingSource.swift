/// Where a timing is written, so that it can be changed there. Nothing changes it once its scene is loaded.
package final class TimingSource: @unchecked Sendable {
    /// The mapping that has the timing's keys, or would have them.
    let holder: YAMLNode
    let scope: Scope
    /// Without a source of its own.
    let template: TimingTemplate

    package var location: Location { holder.location }

    init(holder: YAMLNode, scope: Scope, template: TimingTemplate) {
        self.holder = holder
        self.scope = scope
        self.template = template
    }
}
