import LaminaModel

/// A variant as it stands in a file, so that it can be edited there.
package struct VariantDeclaration {
    package let name: String
    /// The condition under which the layer shows the variant.
    package let condition: Expression
    /// The variant's keys, with `when` and `motion` among them.
    package let mapping: YAMLNode
    package let scope: Scope
}
