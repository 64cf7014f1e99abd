import LaminaLoader
import LaminaModel

/// A running layer as it is written: its own keys and its variants, which can be inspected and rewritten.
package struct EditableLayer {
    package struct Variant {
        package let name: String
        /// The condition, as it is written.
        package let when: String
        package let isOn: Bool
        let keys: DeclaredKeys

        /// False for a variant of a built-in component.
        package var canChange: Bool { keys.syntax != nil }
    }

    /// The layer's variants. Of two that are on, the later wins.
    package let variants: [Variant]
    let template: LayerTemplate
    /// The running layer, on which formulas are evaluated.
    let context: any ExpressionContext
    let ownKeys: DeclaredKeys

    /// Returns nil for a layer that has no source, such as a scene's root. `context` is the running layer.
    package init?(_ template: LayerTemplate, in sceneText: SceneText, context: any ExpressionContext) {
        guard let entries = sceneText.layers[ObjectIdentifier(template)] else { return nil }
        self.template = template
        self.context = context
        ownKeys = DeclaredKeys(entries, at: template.location, in: sceneText, isDark: context.isDark)
        variants = (sceneText.variants[ObjectIdentifier(template)] ?? []).map { written in
            Variant(
                name: written.name, when: written.mapping["when"]?.text ?? "",
                isOn: written.condition.isTrue(in: SilentEvaluationContext(context)),
                keys: DeclaredKeys(written.mapping, scope: written.scope, in: sceneText, isDark: context.isDark))
        }
    }

    var sceneText: SceneText { ownKeys.sceneText }
    /// False for a layer inside a built-in component, and for one that the loader has made up.
    package var canChange: Bool { ownKeys.syntax != nil }

    func keys(ofVariant name: String?) throws(EditError) -> DeclaredKeys {
        guard let name else { return ownKeys }
        guard let variant = variants.last(where: { $0.name == name }) else {
            throw EditError("this layer has no variant '\(name)'")
        }
        return variant.keys
    }

    /// Returns the variant that supplies a dotted key now, such as `x` or `shadow.radius`, or nil if the layer does.
    package func variant(supplying key: String) -> Variant? { variants.last { $0.isOn && $0.keys[key] != nil } }

    /// Returns a dotted key's value in a variant or on the layer itself, or nil if it is not given there.
    package func value(of key: String, inVariant variant: String? = nil) -> EditableValue? {
        (try? keys(ofVariant: variant))?[key].map { EditableValue($0, kind: Property(key: key)?.definition.kind) }
    }

    /// Returns the edit that sets a dotted key in a variant or on the layer itself, and adds it if it is absent.
    package func edit(setting key: String, to literal: YAMLLiteral, inVariant variant: String? = nil) throws(EditError)
        -> SceneEdit
    {
        var rewriter = SourceRewriter(sceneText)
        try keys(ofVariant: variant).set(key, to: literal, with: &rewriter)
        return try rewriter.finish()
    }

    /// Returns the edit that removes a dotted key from a variant or from the layer itself.
    package func edit(removing key: String, fromVariant variant: String? = nil) throws(EditError) -> SceneEdit {
        var rewriter = SourceRewriter(sceneText)
        try keys(ofVariant: variant).remove(key, with: &rewriter)
        return try rewriter.finish()
    }

    /// Returns true if a condition that is written on this layer could read all its names.
    package func canRead(_ condition: String) -> Bool {
        let own = ownKeys.entries.last { ownKeys.isOwn($0.entry.key) }?.scope
        let scope = own ?? ownKeys.entries.first?.scope.instance?.props?.user
        return scope?.compile(condition, at: template.location)?.type == .boolean
    }

    /// Returns the edit that adds an empty variant. A layer without a `motion` gets one, so that the change is
    /// animated. With `addsHandlers` it gets an empty `on`, without which it is never `pressed`.
    package func edit(addingVariant name: String, when condition: String, addsHandlers: Bool = false) throws(EditError)
        -> SceneEdit
    {
        guard let syntax = ownKeys.syntax else {
            throw EditError("this is built in, so there is no file to change it in")
        }
        let isMerged = ownKeys["variants"] != nil && syntax["variants"] == nil && syntax["use"] == nil
        guard !isMerged else {
            throw EditError("this layer's variants are written elsewhere, so add the new one there")
        }
        var rewriter = SourceRewriter(sceneText)
        if addsHandlers { rewriter.addLater(("on", .mapping([])), to: syntax) }
        if ownKeys["motion"] == nil {
            rewriter.addLater(("motion", .mapping([("spring", .scalar("smooth"))])), to: syntax)
        }
        try rewriter.set(["variants", name], to: .mapping([("when", .formula(condition))]), in: syntax)
        return try rewriter.finish()
    }

    /// Returns the edit that moves the layer to the place of a sibling in their list.
    package func edit(movingToPlaceOf sibling: LayerTemplate) throws(EditError) -> SceneEdit {
        guard let item = ownKeys.syntax, let other = sceneText.syntaxNode(at: sibling.location),
            item.parent?.kind == .sequence, other.parent === item.parent
        else { throw EditError("these layers are not written in one list, so their order cannot be changed here") }
        var rewriter = SourceRewriter(sceneText)
        rewriter.move(item, toPlaceOf: other)
        return try rewriter.finish()
    }
}
