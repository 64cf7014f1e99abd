/// A named set of a layer's properties. The loader has merged its values into the layer's bindings, so only its name
/// and its condition are left.
package struct Variant: Sendable {
    package let name: String
    /// The `when` of the variant.
    package let condition: Expression
    /// The variable in which the runtime samples a condition that may change between events. The bindings read the
    /// sample, so that each change is an event and is animated.
    package let sampleSlot: Int?
    /// The variable that says whether the variant was on before the current event. Its `motion` applies if it was not.
    package let previousSlot: Int?
    /// The condition as the bindings read it.
    package let isOn: Expression

    package init(name: String, condition: Expression, sampleSlot: Int?, previousSlot: Int?, isOn: Expression) {
        self.name = name
        self.condition = condition
        self.sampleSlot = sampleSlot
        self.previousSlot = previousSlot
        self.isOn = isOn
    }

    /// True if the runtime has to look at the variant after each event.
    package var isTracked: Bool { sampleSlot != nil || previousSlot != nil }
}
